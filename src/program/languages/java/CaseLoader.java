package boardfuzz;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Loads a program's classes for one case, so that all their static state is new. */
final class CaseLoader extends ClassLoader {
    private static final Map<String, Optional<ClassFile>> CLASSES = new ConcurrentHashMap<>();

    private final File folder;

    CaseLoader(File folder) {
        super(BoardfuzzHost.class.getClassLoader());
        this.folder = folder;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        ClassFile own = CLASSES.computeIfAbsent(name, this::read).orElse(null);
        if (own == null) return super.loadClass(name, resolve);
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, own.bytes, 0, own.bytes.length);
        }
    }

    /** The result is empty for a class that is not the program's. */
    private Optional<ClassFile> read(String name) {
        File file = new File(folder, name.replace('.', '/') + ".class");
        if (!file.isFile() || name.startsWith("boardfuzz.")) return Optional.empty();
        try {
            return Optional.of(new ClassFile(Files.readAllBytes(file.toPath())));
        } catch (IOException error) {
            throw new Error(error);
        }
    }
}
