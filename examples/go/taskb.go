// Task B: Find the crossover
// The statement is in: wordgrid practice show B

package main

import (
	"bufio"
	"fmt"
	"os"
)

func generate(seed uint64, count int) []string {
	below := func(limit uint64) int {
		seed += 0x9E3779B97F4A7C15
		z := (seed ^ seed>>30) * 0xBF58476D1CE4E5B9
		z = (z ^ z>>27) * 0x94D049BB133111EB
		return int((z ^ z>>31) % limit)
	}
	letters := func(length int) []byte {
		text := make([]byte, length)
		for i := range text {
			text[i] = "abcde"[below(5)]
		}
		return text
	}
	var lines []string
	board := make([][]byte, 12)
	for r := range board {
		board[r] = letters(12)
		lines = append(lines, string(board[r]))
	}
	found := map[string]bool{}
	for ; count > 0; count-- {
		word := string(letters(3 + below(4)))
		lines = append(lines, word)
		if exist(board, word) {
			found[word] = true
		}
	}
	return append(lines, fmt.Sprint(len(found)))
}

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
	seed := read[uint64]()
	count := read[int]()
	for _, line := range generate(seed, count) {
		fmt.Fprintln(out, line)
	}
}

var in = bufio.NewReader(os.Stdin)

func read[T any]() (value T) {
	fmt.Fscan(in, &value)
	return value
}
