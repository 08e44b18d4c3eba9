package boardfuzz;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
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
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The warm host for Java; {@code program/host.rs} gives the protocol. Each case gets a new class
 * loader, and so new static state. The program's references to {@code System.exit}, to
 * {@code IO.readln} and to the standard file descriptors are pointed at the members of the same
 * names here.
 */
public final class BoardfuzzHost {
    public static FileDescriptor in;
    public static FileDescriptor out;

    private static final List<String> REDIRECTED =
            Arrays.asList("java/lang/System.exit", "java/lang/IO.readln", "java/io/FileDescriptor.in",
                    "java/io/FileDescriptor.out");
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();
    private static final ThreadGroup THREADS = new ThreadGroup("main");
    private static volatile FileOutputStream output;
    private static volatile Integer status;
    private static BufferedReader lines;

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
            new Thread(THREADS, () -> {
                try {
                    launch(new CaseLoader(classes).loadClass(mainClass), args);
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

    private static final class CaseLoader extends ClassLoader {
        private final File folder;

        CaseLoader(File folder) {
            super(BoardfuzzHost.class.getClassLoader());
            this.folder = folder;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = CLASSES.computeIfAbsent(name, this::read);
            if (bytes.length == 0) return super.loadClass(name, resolve);
            synchronized (this) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        }

        /** Empty for a class that is not the program's. */
        private byte[] read(String name) {
            File file = new File(folder, name.replace('.', '/') + ".class");
            try {
                boolean isOwn = file.isFile() && !name.equals(BoardfuzzHost.class.getName());
                return isOwn ? redirect(Files.readAllBytes(file.toPath())) : new byte[0];
            } catch (IOException error) {
                throw new Error(error);
            }
        }
    }

    /** Appends this class to the constant pool and makes it the owner of the redirected members. */
    private static byte[] redirect(byte[] bytes) throws IOException {
        final int utf8 = 1, longValue = 5, doubleValue = 6, classRef = 7, fieldRef = 9, methodRef = 10;
        final int[] sizeByTag = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int[] offsets = new int[file.getChar(8)];
        String[] texts = new String[offsets.length];
        int end = 10;
        for (int index = 1; index < offsets.length; index++) {
            int tag = bytes[end], length = tag == utf8 ? file.getChar(end + 1) : 0;
            offsets[index] = end;
            texts[index] = new String(bytes, end + 3, length, StandardCharsets.UTF_8);
            end += sizeByTag[tag] + length;
            if (tag == longValue || tag == doubleValue) index++;
        }
        for (int at : offsets) {
            if (at == 0 || bytes[at] != fieldRef && bytes[at] != methodRef) continue;
            String owner = texts[file.getChar(offsets[file.getChar(at + 1)] + 1)];
            String member = texts[file.getChar(offsets[file.getChar(at + 3)] + 1)];
            if (REDIRECTED.contains(owner + "." + member)) file.putChar(at + 1, (char) (offsets.length + 1));
        }
        file.putChar(8, (char) (offsets.length + 2));

        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(patched);
        writer.write(bytes, 0, end);
        writer.writeByte(utf8);
        writer.writeUTF("boardfuzz/BoardfuzzHost");
        writer.writeByte(classRef);
        writer.writeShort(offsets.length);
        writer.write(bytes, end, bytes.length - end);
        return patched.toByteArray();
    }
}
