// Task B: Find the crossover
// The statement is in: wordgrid practice show B

import java.util.*;

class TaskB {
    static List<String> generate(long seed, int count) {
        state = seed;
        List<String> lines = new ArrayList<>();
        char[][] board = new char[12][];
        for (int r = 0; r < 12; r++) {
            lines.add(letters(12));
            board[r] = lines.get(r).toCharArray();
        }
        Set<String> found = new HashSet<>();
        for (int i = 0; i < count; i++) {
            String word = letters(3 + below(4));
            lines.add(word);
            if (exist(board, word)) found.add(word);
        }
        lines.add(String.valueOf(found.size()));
        return lines;
    }

    static long state;

    static int below(int limit) {
        state += 0x9E3779B97F4A7C15L;
        long z = (state ^ state >>> 30) * 0xBF58476D1CE4E5B9L;
        z = (z ^ z >>> 27) * 0x94D049BB133111EBL;
        return (int) Long.remainderUnsigned(z ^ z >>> 31, limit);
    }

    static String letters(int length) {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) text.append("abcde".charAt(below(5)));
        return text.toString();
    }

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
        long seed = in.nextLong();
        int count = in.nextInt();
        System.out.println(String.join("\n", generate(seed, count)));
    }

    static final Scanner in = new Scanner(System.in);
}
