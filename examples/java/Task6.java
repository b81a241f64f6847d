// Task 6: Find every word (Word Search II)
// The statement is in: wordgrid practice show 6

import java.util.*;
import java.util.function.Supplier;

class Task6 {
    static List<String> findWords(char[][] board, List<String> words) {
        Node root = new Node();
        for (String word : words) {
            Node at = root;
            for (char letter : word.toCharArray()) {
                if (at.children[letter - 'a'] == null) at.children[letter - 'a'] = new Node();
                at = at.children[letter - 'a'];
            }
            at.word = word;
        }
        List<String> found = new ArrayList<>();
        for (int r = 0; r < board.length; r++) {
            for (int c = 0; c < board[r].length; c++) visit(board, r, c, root, found);
        }
        Collections.sort(found);
        return found;
    }

    static class Node {
        final Node[] children = new Node[26];
        String word;
    }

    static final int[][] MOVES = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};

    static void visit(char[][] board, int r, int c, Node parent, List<String> found) {
        if (r < 0 || r >= board.length || c < 0 || c >= board[r].length) return;
        char letter = board[r][c];
        Node at = letter == '#' ? null : parent.children[letter - 'a'];
        if (at == null) return;
        if (at.word != null) {
            found.add(at.word);
            at.word = null; // so that no other path reports it
        }
        board[r][c] = '#';
        for (int[] move : MOVES) visit(board, r + move[0], c + move[1], at, found);
        board[r][c] = letter;
    }

    public static void main(String[] args) {
        char[][] board = readBoard();
        List<String> words = readList(in::next);
        System.out.println(String.join("\n", findWords(board, words)));
    }

    static final Scanner in = new Scanner(System.in);

    static <T> List<T> readList(Supplier<T> item) {
        List<T> list = new ArrayList<>();
        for (int left = in.nextInt(); left > 0; left--) list.add(item.get());
        return list;
    }

    static char[][] readBoard() {
        char[][] board = new char[in.nextInt()][];
        in.nextInt(); // the number of columns
        for (int r = 0; r < board.length; r++) board[r] = in.next().toCharArray();
        return board;
    }
}
