// Task 6: Find every word (Word Search II)
// The statement is in: wordgrid practice show 6

package main

import (
	"bufio"
	"fmt"
	"os"
	"sort"
)

func findWords(board [][]byte, words []string) []string {
	var found []string
	moves := [][2]int{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}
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
			found = append(found, at.word)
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
	sort.Strings(found)
	return found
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
	for _, line := range findWords(board, words) {
		fmt.Fprintln(out, line)
	}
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
