// Task 1: Does the word exist?
// The statement is in: wordgrid practice show 1

import java.util.*;

class Task1 {
    static boolean exist(char[][] board, String word) {
        for (int r = 0; r < board.length; r++) {
            for (int c = 0; c < board[r].length; c++) {
                if (spells(board, word, 0, r, c)) return true;
            }
        }
        return false;
    }

    static boolean spells(char[][] board, String word, int done, int r, int c) {
        if (done == word.length()) return true;
        if (r < 0 || r >= board.length || c < 0 || c >= board[r].length) return false;
        if (board[r][c] != word.charAt(done)) return false;
        board[r][c] = '#';
        boolean found = spells(board, word, done + 1, r - 1, c)
                || spells(board, word, done + 1, r + 1, c)
                || spells(board, word, done + 1, r, c - 1)
                || spells(board, word, done + 1, r, c + 1);
        board[r][c] = word.charAt(done);
        return found;
    }

    public static void main(String[] args) {
        char[][] board = readBoard();
        String word = in.next();
        System.out.println(exist(board, word));
    }

    static final Scanner in = new Scanner(System.in);

    static char[][] readBoard() {
        char[][] board = new char[in.nextInt()][];
        in.nextInt(); // the number of columns
        for (int r = 0; r < board.length; r++) board[r] = in.next().toCharArray();
        return board;
    }
}
