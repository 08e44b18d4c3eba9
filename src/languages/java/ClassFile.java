package boardfuzz;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One of the program's classes, patched. */
final class ClassFile {
    /** As long as {@code <clinit>}, which cannot be called twice. */
    static final String INITIALIZER = "$clinit$";

    private static final List<String> REDIRECTED =
            Arrays.asList("java/lang/System.exit", "java/lang/IO.readln", "java/io/FileDescriptor.in",
                    "java/io/FileDescriptor.out");
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
    private static final int[] SIZE_BY_TAG = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    final byte[] bytes;
    final boolean isInitializedByHand;
    final boolean hasLastingState;

    private final ByteBuffer file;
    /** These two are by the index of a constant. */
    private final int[] offsets;
    private final String[] texts;
    private int poolEnd = 10;

    ClassFile(byte[] original, boolean isMain) throws IOException {
        file = ByteBuffer.wrap(original);
        offsets = new int[file.getChar(8)];
        texts = new String[offsets.length];
        for (int index = 1; index < offsets.length; index++) {
            int tag = original[poolEnd], length = tag == UTF8 ? file.getChar(poolEnd + 1) : 0;
            offsets[index] = poolEnd;
            texts[index] = new String(original, poolEnd + 3, length, StandardCharsets.UTF_8);
            poolEnd += SIZE_BY_TAG[tag] + length;
            if (tag == LONG || tag == DOUBLE) index++;
        }
        int initializer = Arrays.asList(texts).indexOf("<clinit>");
        List<Integer> variables = staticVariables();
        boolean isReset = isMain && !Modifier.isInterface(file.getChar(poolEnd));
        isInitializedByHand = isReset && initializer > 0;
        hasLastingState = !isReset && (initializer > 0 || !variables.isEmpty());
        if (isInitializedByHand) {
            byte[] name = INITIALIZER.getBytes(StandardCharsets.UTF_8);
            System.arraycopy(name, 0, original, offsets[initializer] + 3, name.length);
            for (int at : variables) file.putChar(at, (char) (file.getChar(at) & ~Modifier.FINAL));
        }
        bytes = redirected();
    }

    /** The offsets of the static fields that are no constants. */
    private List<Integer> staticVariables() {
        List<Integer> variables = new ArrayList<>();
        int fieldCount = poolEnd + 8 + 2 * file.getChar(poolEnd + 6), at = fieldCount + 2;
        for (int fields = file.getChar(fieldCount); fields > 0; fields--) {
            int field = at;
            boolean isVariable = Modifier.isStatic(file.getChar(field));
            at += 8;
            for (int attributes = file.getChar(field + 6); attributes > 0; attributes--) {
                isVariable &= !texts[file.getChar(at)].equals("ConstantValue");
                at += 6 + file.getInt(at + 2);
            }
            if (isVariable) variables.add(field);
        }
        return variables;
    }

    /** Appends the host to the constant pool and makes it the owner of the redirected members. */
    private byte[] redirected() throws IOException {
        for (int at : offsets) {
            if (at == 0 || file.get(at) != FIELD && file.get(at) != METHOD) continue;
            String owner = texts[file.getChar(offsets[file.getChar(at + 1)] + 1)];
            String member = texts[file.getChar(offsets[file.getChar(at + 3)] + 1)];
            if (REDIRECTED.contains(owner + "." + member)) file.putChar(at + 1, (char) (offsets.length + 1));
        }
        file.putChar(8, (char) (offsets.length + 2));

        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(patched);
        writer.write(file.array(), 0, poolEnd);
        writer.writeByte(UTF8);
        writer.writeUTF("boardfuzz/BoardfuzzHost");
        writer.writeByte(CLASS);
        writer.writeShort(offsets.length);
        writer.write(file.array(), poolEnd, file.capacity() - poolEnd);
        return patched.toByteArray();
    }
}
