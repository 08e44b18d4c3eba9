import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.HashSet;
import java.util.Set;

/** A correct program for the maze. */
public class Maze {
    static String[] board = new String[8];

    static boolean wall(int second, int row, int column) {
        return row >= second && board[row - second].charAt(column) == '#';
    }

    public static void main(String[] args) throws Exception {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        for (int row = 0; row < 8; row++) board[row] = reader.readLine();
        Set<Integer> alive = new HashSet<>();
        alive.add(56);
        for (int second = 0; second < 7; second++) {
            Set<Integer> next = new HashSet<>();
            for (int cell : alive)
                for (int r = cell / 8 - 1; r <= cell / 8 + 1; r++)
                    for (int c = cell % 8 - 1; c <= cell % 8 + 1; c++) {
                        if (r < 0 || r > 7 || c < 0 || c > 7) continue;
                        if (!wall(second, r, c) && !wall(second + 1, r, c)) next.add(8 * r + c);
                    }
            alive = next;
        }
        System.out.println(alive.isEmpty() ? 0 : 1);
    }
}
