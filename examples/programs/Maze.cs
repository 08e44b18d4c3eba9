using System;
using System.Collections.Generic;

class Maze
{
    static void Main()
    {
        var board = new string[8];
        for (int row = 0; row < 8; row++) board[row] = Console.ReadLine();
        var alive = new HashSet<int> { 56 };
        for (int second = 0; second < 8; second++)
        {
            var next = new HashSet<int>();
            foreach (int cell in alive)
            {
                for (int move = 0; move < 9; move++)
                {
                    int r = cell / 8 + move / 3 - 1, c = cell % 8 + move % 3 - 1;
                    if (r < 0 || r > 7 || c < 0 || c > 7 || r >= second && board[r - second][c] == '#') continue;
                    if (r <= second || board[r - second - 1][c] == '.') next.Add(8 * r + c);
                }
            }
            alive = next;
        }
        Console.WriteLine(alive.Count > 0 ? 1 : 0);
    }
}
