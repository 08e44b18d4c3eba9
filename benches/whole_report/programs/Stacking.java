import java.util.*;

public class Stacking {
    static int n, k;
    static int[][] colour, pieces;
    static int[] dy = {0, 0, -1, 1}, dx = {1, -1, 0, 0};
    static List<List<Integer>> piles = new ArrayList<>();

    static boolean isBlue(int y, int x) {
        return y < 0 || x < 0 || y >= n || x >= n || colour[y][x] == 2;
    }

    static int play() {
        for (int turn = 1; turn <= 1000; turn++) {
            for (int i = 0; i < k; i++) {
                int[] own = pieces[i];
                if (isBlue(own[0] + dy[own[2]], own[1] + dx[own[2]])) own[2] ^= 1;
                int y = own[0] + dy[own[2]], x = own[1] + dx[own[2]];
                if (isBlue(y, x)) continue;
                List<Integer> from = piles.get(own[0] * n + own[1]), to = piles.get(y * n + x);
                List<Integer> top = from.subList(from.indexOf(i), from.size()), load = new ArrayList<>(top);
                top.clear();
                if (colour[y][x] == 1) Collections.reverse(load);
                for (int piece : load) {
                    pieces[piece][0] = y;
                    pieces[piece][1] = x;
                }
                to.addAll(load);
                if (to.size() >= 4) return turn;
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        k = in.nextInt();
        colour = new int[n][n];
        pieces = new int[k][];
        for (int cell = 0; cell < n * n; cell++) {
            colour[cell / n][cell % n] = in.nextInt();
            piles.add(new ArrayList<>());
        }
        for (int i = 0; i < k; i++) {
            pieces[i] = new int[] {in.nextInt() - 1, in.nextInt() - 1, in.nextInt() - 1};
            piles.get(pieces[i][0] * n + pieces[i][1]).add(i);
        }
        System.out.println(play());
    }
}
