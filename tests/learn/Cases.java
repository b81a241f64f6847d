import java.io.File;
import java.io.FileInputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * Runs a program on many inputs in one JVM. The arguments are the folder of Main.class and the
 * input files. What is printed for FILE goes to FILE.out and FILE.err.
 */
public class Cases {
    public static void main(String[] args) throws Exception {
        URL[] folder = {new File(args[0]).toURI().toURL()};
        for (int at = 1; at < args.length; at++) {
            // A loader of its own gives each case fresh static fields, as a new process would.
            try (var loader = new URLClassLoader(folder, ClassLoader.getPlatformClassLoader());
                    var in = new FileInputStream(args[at]);
                    var out = new PrintStream(args[at] + ".out");
                    var err = new PrintStream(args[at] + ".err")) {
                System.setIn(in);
                System.setOut(out);
                System.setErr(err);
                var main = loader.loadClass("Main").getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            }
        }
    }
}
