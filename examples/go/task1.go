// Task 1: Does the word exist?
// The statement is in: wordgrid practice show 1

package main

import (
	"bufio"
	"fmt"
	"os"
)

func exist(board [][]byte, word string) bool {
	for r := range board {
		for c := range board[r] {
			if spells(board, word, r, c) {
				return true
			}
		}
	}
	return false
}

func spells(board [][]byte, word string, r, c int) bool {
	if word == "" {
		return true
	}
	if r < 0 || r >= len(board) || c < 0 || c >= len(board[r]) || board[r][c] != word[0] {
		return false
	}
	board[r][c] = '#'
	rest := word[1:]
	found := spells(board, rest, r-1, c) || spells(board, rest, r+1, c) ||
		spells(board, rest, r, c-1) || spells(board, rest, r, c+1)
	board[r][c] = word[0]
	return found
}

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	board := readBoard()
	word := read[string]()
	fmt.Fprintln(out, exist(board, word))
}

var in = bufio.NewReader(os.Stdin)

func read[T any]() (value T) {
	fmt.Fscan(in, &value)
	return value
}

func readBoard() [][]byte {
	board := make([][]byte, read[int]())
	read[int]() // the number of columns
	for r := range board {
		board[r] = read[[]byte]()
	}
	return board
}
