package boardfuzz;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** One of the program's classes, patched to call the host in place of some of the JDK's members. */
final class ClassFile {
    private static final List<String> REDIRECTED =
            Arrays.asList("java/lang/System.exit", "java/lang/IO.readln", "java/io/FileDescriptor.in",
                    "java/io/FileDescriptor.out");
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
    private static final int[] SIZE_BY_TAG = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    final byte[] bytes;

    private final ByteBuffer file;
    /** These two arrays are indexed like the constant pool. */
    private final int[] offsets;
    private final String[] texts;
    private int poolEnd = 10;

    ClassFile(byte[] original) throws IOException {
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
        bytes = redirected();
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
