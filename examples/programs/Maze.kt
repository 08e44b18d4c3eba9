fun main() {
    val board = List(8) { readln() }
    var alive = setOf(56)
    for (second in 0 until 8) {
        val next = HashSet<Int>()
        for (cell in alive) {
            for (move in 0 until 9) {
                val r = cell / 8 + move / 3 - 1
                val c = cell % 8 + move % 3 - 1
                if (r < 0 || r > 7 || c < 0 || c > 7 || r >= second && board[r - second][c] == '#') continue
                if (r <= second || board[r - second - 1][c] == '.') next.add(8 * r + c)
            }
        }
        alive = next
    }
    println(if (alive.isEmpty()) 0 else 1)
}
