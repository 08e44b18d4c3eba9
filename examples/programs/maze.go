package main

import "fmt"

func main() {
	var board [8]string
	for row := range board {
		fmt.Scan(&board[row])
	}
	alive := map[int]bool{56: true}
	for second := 0; second < 8; second++ {
		next := map[int]bool{}
		for cell := range alive {
			for move := 0; move < 9; move++ {
				r, c := cell/8+move/3-1, cell%8+move%3-1
				if r < 0 || r > 7 || c < 0 || c > 7 || r >= second && board[r-second][c] == '#' {
					continue
				}
				if r <= second || board[r-second-1][c] == '.' {
					next[8*r+c] = true
				}
			}
		}
		alive = next
	}
	fmt.Println(min(len(alive), 1))
}
