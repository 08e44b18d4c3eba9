package boardfuzz;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Properties;

/**
 * The warm host for Java; {@code program/host.rs} gives the protocol. Each case gets new static
 * state. The program's references to {@code System.exit}, to {@code IO.readln} and to the standard
 * file descriptors are pointed at the members of the same names here.
 */
public final class BoardfuzzHost {
    public static FileDescriptor in;
    public static FileDescriptor out;

    private static final ThreadGroup THREADS = new ThreadGroup("main");
    private static volatile FileOutputStream output;
    private static volatile Integer status;
    private static BufferedReader lines;
    private static CaseLoader loader;

    private BoardfuzzHost() {}

    /** Nothing that the program prints while this unwinds would be printed by a real process. */
    public static synchronized void exit(int code) throws IOException {
        if (status == null) status = code;
        output.close();
        throw new Error("System.exit");
    }

    /** The real one would keep the first case's input for good. */
    public static synchronized String readln() throws IOException {
        if (lines == null) lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        return lines.readLine();
    }

    public static String readln(String prompt) throws IOException {
        System.out.print(prompt);
        return readln();
    }

    /** Takes the folder of classes and the name of the main class. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Properties properties = System.getProperties();
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            if (status == null) status = 1;
        });
        try (BufferedReader requests = new BufferedReader(new FileReader(System.getenv("BOARDFUZZ_REQUESTS")));
                FileOutputStream replies = new FileOutputStream(System.getenv("BOARDFUZZ_REPLIES"))) {
            replies.write("ready\n".getBytes(StandardCharsets.UTF_8));
            for (String request; (request = requests.readLine()) != null; ) {
                System.setProperties((Properties) properties.clone());
                System.setProperty("sun.java.command", (args[1] + " " + request.replace('\t', ' ')).trim());
                runCase(new File(args[0]), args[1], request.isEmpty() ? new String[0] : request.split("\t"));
                long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
                String reply = (status == null ? 0 : status) + " " + (used >> 10) + "\n";
                replies.write(reply.getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private static void runCase(File classes, String mainClass, String[] args) throws IOException, InterruptedException {
        try (FileInputStream stdin = new FileInputStream(System.getenv("BOARDFUZZ_INPUT"));
                FileOutputStream stdout = new FileOutputStream(System.getenv("BOARDFUZZ_OUTPUT"), true)) {
            in = stdin.getFD();
            out = stdout.getFD();
            output = stdout;
            status = null;
            lines = null;
            System.setIn(new BufferedInputStream(stdin));
            System.setOut(new PrintStream(new BufferedOutputStream(stdout, 128), true, "UTF-8"));
            if (loader == null || loader.hasLastingState) loader = new CaseLoader(classes, mainClass);
            new Thread(THREADS, () -> {
                try {
                    launch(loader.freshMainClass(), args);
                } catch (ReflectiveOperationException error) {
                    throw new Error(error);
                }
            }, "main").start();
            for (Thread[] running = new Thread[1]; THREADS.enumerate(running) > 0; running[0].join(20)) {
                // A real process would end here. These threads would live on into the next case.
                if (running[0].isDaemon() || status != null) {
                    running[0].join(100);
                    if (running[0].isAlive()) Runtime.getRuntime().halt(1);
                }
            }
        }
    }

    /** As Java 25 starts a program: its `main` may be an instance method, and may take nothing. */
    private static void launch(Class<?> program, String[] args) throws ReflectiveOperationException {
        Method main = findMain(program, String[].class);
        if (main == null) main = findMain(program);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
    }

    private static Method findMain(Class<?> owner, Class<?>... parameters) {
        try {
            return owner == null ? null : owner.getDeclaredMethod("main", parameters);
        } catch (NoSuchMethodException absent) {
            return findMain(owner.getSuperclass(), parameters);
        }
    }
}
