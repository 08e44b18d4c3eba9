package boardfuzz;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;

/**
 * Notes, many times a second, the innermost line of the user's file in each thread that is running. As the
 * system's class loader it starts before the program, whatever form that one's {@code main} has.
 */
public final class Sampler extends ClassLoader {
    private static final int MILLISECONDS = 3;

    public Sampler(ClassLoader parent) {
        super(parent);
        Thread thread = new Thread(Sampler::sampleForEver);
        thread.setDaemon(true);
        thread.start();
    }

    private static void sampleForEver() {
        String source = System.getProperty("boardfuzz.source");
        try (PrintStream samples = new PrintStream(new FileOutputStream(System.getenv("BOARDFUZZ_SAMPLES")))) {
            while (true) {
                Thread.sleep(MILLISECONDS);
                for (Map.Entry<Thread, StackTraceElement[]> stack : Thread.getAllStackTraces().entrySet()) {
                    if (stack.getKey().getState() != Thread.State.RUNNABLE) continue;
                    for (StackTraceElement frame : stack.getValue()) {
                        if (frame.getClassName().startsWith("java.") || !source.equals(frame.getFileName())) continue;
                        samples.println(frame.getLineNumber());
                        break;
                    }
                }
            }
        } catch (IOException | InterruptedException error) {
            throw new IllegalStateException(error);
        }
    }
}
