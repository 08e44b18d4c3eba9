import java.util.Scanner;

public class Main {
    static int[] x = new int[4], y = new int[4];

    static boolean attacked(int a, int b) {
        if (Math.abs(a - x[2]) <= 1 && Math.abs(b - y[2]) <= 1) return true;
        for (int r = 0; r < 2; r++) {
            if (x[r] == a && y[r] == b) continue;
            if (x[r] == a) {
                if (x[2] != a || (y[2] - b) * (y[2] - y[r]) > 0) return true;
            }
            if (y[r] == b) {
                if (y[2] != b || (x[2] - a) * (x[2] - y[r]) > 0) return true;
            }
        }
        return false;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int i = 0; i < 4; i++) {
            String square = in.next();
            x[i] = square.charAt(0) - 'a';
            y[i] = square.charAt(1) - '1';
        }
        boolean mate = true;
        for (int a = Math.max(x[3] - 1, 0); a <= Math.min(x[3] + 1, 7); a++)
            for (int b = Math.max(y[3] - 1, 0); b <= Math.min(y[3] + 1, 7); b++)
                if (!attacked(a, b)) mate = false;
        System.out.println(mate ? "CHECKMATE" : "OTHER");
    }
}
