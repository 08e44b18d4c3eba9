import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long a = in.nextLong(), b = in.nextLong();
        // 10^12 < 2^40
        long[] squares = new long[40];
        int sizes = 0;
        while (b > 0) {
            squares[sizes++] = a / b;
            long rest = a % b;
            a = b;
            b = rest;
        }
        long ships = 0;
        for (int i = 0; i < sizes; i++) ships += squares[i];
        System.out.println(ships);
    }
}
