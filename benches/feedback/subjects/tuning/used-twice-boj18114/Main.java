import java.util.Arrays;
import java.util.Scanner;

public class Main {
    static boolean solve(Integer[] w, int c) {
        for (int i = 0; i < w.length; i++) {
            if (w[i] == c) return true;
            int k = w.length - 1;
            for (int j = i + 1; j < w.length; j++) {
                if (w[i] + w[j] == c) return true;
                Integer rest = c - w[i] - w[j];
                while (k > 0 && w[k] > rest) k--;
                if (w[k].equals(rest) && rest != w[i] && rest != w[j]) return true;
            }
        }
        return false;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), c = in.nextInt();
        Integer[] w = new Integer[n];
        for (int i = 0; i < n; i++) w[i] = in.nextInt();
        Arrays.sort(w);
        System.out.println(solve(w, c) ? 1 : 0);
    }
}
