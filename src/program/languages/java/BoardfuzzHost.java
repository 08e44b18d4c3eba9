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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/**
 * The warm host for Java; {@code program/host.rs} gives the protocol. Each case gets its own class
 * loader, and the JDK's defaults as they were. The program's references to {@code System.exit}, to
 * {@code IO.readln} and to the standard file descriptors are pointed at the members of the same names here.
 */
public final class BoardfuzzHost {
    public static FileDescriptor in;
    public static FileDescriptor out;

    private static final ThreadGroup THREADS = new ThreadGroup("main");
    private static final List<Thread> OWN_THREADS = allThreads();
    private static final Properties PROPERTIES = System.getProperties();
    private static final Locale LOCALE = Locale.getDefault();
    private static final Locale DISPLAY = Locale.getDefault(Locale.Category.DISPLAY);
    private static final Locale FORMAT = Locale.getDefault(Locale.Category.FORMAT);
    private static final FileOutputStream ERRORS = new FileOutputStream(FileDescriptor.err) {
        @Override
        public void close() {}
    };

    private static volatile FileOutputStream output;
    private static volatile Integer status;
    private static volatile boolean isDirty;
    private static BufferedReader lines;

    private BoardfuzzHost() {}

    /** Nothing that the program prints while this unwinds would be printed by a real process. */
    public static synchronized void exit(int code) throws IOException {
        if (status == null) status = code;
        output.close();
        throw new Error("System.exit");
    }

    /** The JDK's own `readln` would keep reading the first case's input. */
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
        try (BufferedReader requests = new BufferedReader(new FileReader(System.getenv("BOARDFUZZ_REQUESTS")));
                FileOutputStream replies = new FileOutputStream(System.getenv("BOARDFUZZ_REPLIES"))) {
            replies.write("ready\n".getBytes(StandardCharsets.UTF_8));
            for (String request; (request = requests.readLine()) != null; ) {
                restoreDefaults();
                System.setProperty("sun.java.command", (args[1] + " " + request.replace('\t', ' ')).trim());
                runCase(new File(args[0]), args[1], request.isEmpty() ? new String[0] : request.split("\t"));
                for (Thread left : caseThreads()) {
                    // A thread that is only unwinding ends at once. Any other would live into the next case.
                    if (!isDirty) left.join(20);
                    isDirty |= left.isAlive();
                }
                long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
                String reply = (status == null ? 0 : status) + " " + (used >> 10) + (isDirty ? " dirty\n" : "\n");
                replies.write(reply.getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private static void restoreDefaults() throws IOException {
        System.setProperties((Properties) PROPERTIES.clone());
        Locale.setDefault(LOCALE);
        Locale.setDefault(Locale.Category.DISPLAY, DISPLAY);
        Locale.setDefault(Locale.Category.FORMAT, FORMAT);
        TimeZone.setDefault(null);
        System.setErr(new PrintStream(ERRORS, true, "UTF-8"));
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            if (status == null) status = 1;
            // The error may have struck while a class of the JDK was initializing, which then stays broken.
            for (Throwable cause = error; cause != null; cause = cause.getCause()) {
                if (cause instanceof VirtualMachineError || cause instanceof LinkageError) isDirty = true;
            }
        });
    }

    private static List<Thread> allThreads() {
        ThreadGroup root = THREADS;
        while (root.getParent() != null) root = root.getParent();
        Thread[] threads = new Thread[2 * root.activeCount() + 16];
        return new ArrayList<>(Arrays.asList(threads).subList(0, root.enumerate(threads)));
    }

    /** The case's threads, with those that the JDK has started for it, such as the common pool's. */
    private static List<Thread> caseThreads() {
        List<Thread> threads = allThreads();
        threads.removeAll(OWN_THREADS);
        return threads;
    }

    /** Returns when a real process would end. */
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
            ClassLoader loader = new CaseLoader(classes);
            Thread running = new Thread(THREADS, () -> {
                try {
                    launch(loader.loadClass(mainClass), args);
                } catch (ReflectiveOperationException error) {
                    throw new Error(error);
                }
            }, "main");
            running.start();
            while (running != null && status == null) {
                running.join(20);
                running = null;
                for (Thread thread : caseThreads()) if (!thread.isDaemon()) running = thread;
            }
        }
    }

    /** Starts a program as Java 25 does: its `main` may be an instance method, and may take nothing. */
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
