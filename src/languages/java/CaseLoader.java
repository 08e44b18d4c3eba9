package boardfuzz;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Loads a program's classes. It serves further cases, with their code compiled already, while only
 * the main class has static state.
 */
final class CaseLoader extends ClassLoader {
    private static final Map<String, Optional<ClassFile>> CLASSES = new ConcurrentHashMap<>();

    private final File folder;
    private final String mainClass;
    volatile boolean hasLastingState;

    CaseLoader(File folder, String mainClass) {
        super(BoardfuzzHost.class.getClassLoader());
        this.folder = folder;
        this.mainClass = mainClass;
    }

    Class<?> freshMainClass() throws ReflectiveOperationException {
        Class<?> program = loadClass(mainClass);
        for (Field field : program.getDeclaredFields()) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) != Modifier.STATIC) continue;
            field.setAccessible(true);
            field.set(null, Array.get(Array.newInstance(field.getType(), 1), 0));
        }
        if (CLASSES.get(mainClass).get().isInitializedByHand) {
            Method initializer = program.getDeclaredMethod(ClassFile.INITIALIZER);
            initializer.setAccessible(true);
            initializer.invoke(null);
        }
        return program;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        ClassFile own = CLASSES.computeIfAbsent(name, this::read).orElse(null);
        if (own == null) return super.loadClass(name, resolve);
        synchronized (this) {
            hasLastingState |= own.hasLastingState;
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, own.bytes, 0, own.bytes.length);
        }
    }

    /** Empty for a class that is not the program's. */
    private Optional<ClassFile> read(String name) {
        File file = new File(folder, name.replace('.', '/') + ".class");
        if (!file.isFile() || name.startsWith("boardfuzz.")) return Optional.empty();
        try {
            return Optional.of(new ClassFile(Files.readAllBytes(file.toPath()), name.equals(mainClass)));
        } catch (IOException error) {
            throw new Error(error);
        }
    }
}
