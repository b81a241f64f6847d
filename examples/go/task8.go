// Task 8: Score a Boggle board
// The statement is in: wordgrid practice show 8

package main

import (
	"bufio"
	"fmt"
	"os"
)

func totalScore(board [][]byte, words []string) int {
	total := 0
	moves := [][2]int{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}
	var visit func(r, c int, parent *node)
	visit = func(r, c int, parent *node) {
		if r < 0 || r >= len(board) || c < 0 || c >= len(board[r]) || board[r][c] == '#' {
			return
		}
		letter := board[r][c]
		at := parent.children[letter-'a']
		if at == nil {
			return
		}
		if at.word != "" {
			total += points(len(at.word))
			at.word = "" // so that no other path reports it
		}
		board[r][c] = '#'
		for _, move := range moves {
			visit(r+move[0], c+move[1], at)
		}
		board[r][c] = letter
	}
	root := buildTrie(words)
	for r := range board {
		for c := range board[r] {
			visit(r, c, root)
		}
	}
	return total
}

func points(length int) int {
	if length >= 8 {
		return 11
	}
	return []int{0, 0, 0, 1, 1, 2, 3, 5}[length]
}

type node struct {
	children [26]*node
	word     string
}

func buildTrie(words []string) *node {
	root := &node{}
	for _, word := range words {
		at := root
		for _, letter := range word {
			if at.children[letter-'a'] == nil {
				at.children[letter-'a'] = &node{}
			}
			at = at.children[letter-'a']
		}
		at.word = word
	}
	return root
}

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	board := readBoard()
	words := readList(read[string])
	fmt.Fprintln(out, totalScore(board, words))
}

var in = bufio.NewReader(os.Stdin)

func read[T any]() (value T) {
	fmt.Fscan(in, &value)
	return value
}

func readList[T any](item func() T) []T {
	list := make([]T, read[int]())
	for i := range list {
		list[i] = item()
	}
	return list
}

func readBoard() [][]byte {
	board := make([][]byte, read[int]())
	read[int]() // the number of columns
	for r := range board {
		board[r] = read[[]byte]()
	}
	return board
}
