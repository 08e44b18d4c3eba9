/** Reads a function's arguments and prints its result, as JSON. boardfuzz has checked the input. */
final class BoardfuzzCall {
    private final String text;
    private int at;

    BoardfuzzCall() throws java.io.IOException {
        java.io.ByteArrayOutputStream bytes = new java.io.ByteArrayOutputStream();
        byte[] block = new byte[8192];
        for (int count; (count = System.in.read(block)) > 0; ) bytes.write(block, 0, count);
        text = bytes.toString("UTF-8") + "\n";
    }

    /** The next value, as the type that a source spells in this way. */
    Object read(String type) {
        while (text.charAt(at) == '\n' || text.charAt(at) == ',') at++;
        if (type.endsWith(">")) return readList(type.substring(type.indexOf('<') + 1, type.length() - 1));
        if (type.endsWith("[]")) {
            java.util.List<Object> items = readList(type.substring(0, type.length() - 2));
            Object array = java.lang.reflect.Array.newInstance(classOf(type).getComponentType(), items.size());
            for (int place = 0; place < items.size(); place++) java.lang.reflect.Array.set(array, place, items.get(place));
            return array;
        }
        if (text.charAt(at) == '"') return type.equals("String") ? readText() : (Object) readText().charAt(0);
        int start = at;
        while (",]\n".indexOf(text.charAt(at)) < 0) at++;
        String word = text.substring(start, at);
        switch (type) {
            case "boolean": case "Boolean": return Boolean.valueOf(word);
            case "double": case "Double": return Double.valueOf(word);
            case "float": case "Float": return Float.valueOf(word);
            case "long": case "Long": return Long.valueOf(word);
            case "short": return Short.valueOf(word);
            default: return Integer.valueOf(word);
        }
    }

    private java.util.List<Object> readList(String itemType) {
        java.util.List<Object> items = new java.util.ArrayList<>();
        for (at++; text.charAt(at) != ']'; ) items.add(read(itemType));
        at++;
        return items;
    }

    private String readText() {
        StringBuilder letters = new StringBuilder();
        for (at++; text.charAt(at) != '"'; at++) {
            char letter = text.charAt(at);
            if (letter == '\\' && text.charAt(++at) == 'u') {
                letter = (char) Integer.parseInt(text.substring(at + 1, at + 5), 16);
                at += 4;
            } else if (letter == '\\') {
                int name = "bfnrt".indexOf(text.charAt(at));
                letter = name < 0 ? text.charAt(at) : "\b\f\n\r\t".charAt(name);
            }
            letters.append(letter);
        }
        at++;
        return letters.toString();
    }

    private static Class<?> classOf(String type) {
        if (type.endsWith("[]")) {
            return java.lang.reflect.Array.newInstance(classOf(type.substring(0, type.length() - 2)), 0).getClass();
        }
        Class<?>[] known = {
            int.class, long.class, short.class, double.class, float.class, boolean.class, char.class, String.class,
            Integer.class, Long.class, Double.class, Float.class, Boolean.class, Character.class,
        };
        for (Class<?> one : known) {
            if (one.getSimpleName().equals(type)) return one;
        }
        return type.startsWith("List") ? java.util.List.class : java.util.ArrayList.class;
    }

    static void answer(Object result) {
        System.out.println(write(new StringBuilder("\nboardfuzz_returns "), result));
    }

    private static StringBuilder write(StringBuilder out, Object value) {
        if (value instanceof java.util.Collection) return write(out, ((java.util.Collection<?>) value).toArray());
        if (value != null && value.getClass().isArray()) {
            out.append('[');
            for (int place = 0; place < java.lang.reflect.Array.getLength(value); place++) {
                write(out.append(place > 0 ? "," : ""), java.lang.reflect.Array.get(value, place));
            }
            return out.append(']');
        }
        if (!(value instanceof String || value instanceof Character)) return out.append(value);
        out.append('"');
        for (char letter : value.toString().toCharArray()) {
            if (letter < 32) out.append("\\u00").append(letter / 16).append(Character.forDigit(letter % 16, 16));
            else out.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
        }
        return out.append('"');
    }
}
