/**
 * Counts what a program does, from within its own text; {@code program/feedback/report.rs} gives the report.
 * A warm run has no shutdown hook, so the report is written each time that a thread leaves its outermost method.
 */
final class BoardfuzzProbes {
    private static final int SITES = 4096, MOST_STEPS = 1_000_000, STEPS_A_REPORT = 10_000;
    private static final long[] BLOCKS = new long[SITES];
    /** For each site: the count and the nearest two sides, for each of the three orders. */
    private static final long[][] COMPARISONS = new long[SITES][];
    private static final java.lang.Object[] LEFTS = new java.lang.Object[SITES];
    private static final java.lang.ThreadLocal<int[]> FRAMES = new java.lang.ThreadLocal<>();
    private static long steps, reports, depth;

    private BoardfuzzProbes() {}

    static synchronized void reach(int site) {
        BLOCKS[site]++;
        if (++steps + reports * STEPS_A_REPORT >= MOST_STEPS) java.lang.System.exit(exiting(0));
    }

    static synchronized void enter() {
        if (FRAMES.get() == null) FRAMES.set(new int[1]);
        depth = java.lang.Math.max(depth, ++FRAMES.get()[0]);
    }

    static void leave() {
        if (--FRAMES.get()[0] == 0) report(false);
    }

    static int exiting(int status) {
        report(true);
        return status;
    }

    static int left(int site, int value) { LEFTS[site] = value; return value; }
    static long left(int site, long value) { LEFTS[site] = value; return value; }
    static double left(int site, double value) { LEFTS[site] = value; return value; }
    static boolean left(int site, boolean value) { return value; }
    static <T> T left(int site, T value) { LEFTS[site] = value; return value; }

    static int right(int site, int value) { compare(site, LEFTS[site], value); return value; }
    static long right(int site, long value) { compare(site, LEFTS[site], value); return value; }
    static double right(int site, double value) { compare(site, LEFTS[site], value); return value; }
    static boolean right(int site, boolean value) { return value; }
    static <T> T right(int site, T value) { compare(site, LEFTS[site], value); return value; }

    private static void compare(int site, java.lang.Object one, java.lang.Object other) {
        if (!(one instanceof java.lang.Number && other instanceof java.lang.Number)) return;
        java.lang.Number left = (java.lang.Number) one, right = (java.lang.Number) other;
        double leftReal = left.doubleValue(), rightReal = right.doubleValue();
        if (leftReal == (long) leftReal && rightReal == (long) rightReal) {
            count(site, left.longValue(), right.longValue());
        } else {
            count(site, (long) (leftReal * 1000), (long) (rightReal * 1000));
        }
    }

    private static synchronized void count(int site, long left, long right) {
        if (COMPARISONS[site] == null) COMPARISONS[site] = new long[9];
        long[] entry = COMPARISONS[site];
        int at = left < right ? 0 : left == right ? 3 : 6;
        long known = entry[at + 1] - entry[at + 2], now = left - right;
        if (entry[at]++ == 0 || java.lang.Long.compareUnsigned(at == 0 ? -now : now, at == 0 ? -known : known) < 0) {
            entry[at + 1] = left;
            entry[at + 2] = right;
        }
    }

    private static synchronized void report(boolean isLast) {
        // After a warm run's exit the program still unwinds, while its output is being read.
        if (reports < 0) return;
        long taken = steps + reports * STEPS_A_REPORT >= MOST_STEPS ? MOST_STEPS : steps;
        reports = isLast ? -1 : reports + 1;
        java.lang.StringBuilder text = new java.lang.StringBuilder();
        text.append("boardfuzz_feedback " + taken + " " + MOST_STEPS + " " + depth + "\n");
        for (int site = 0; site < SITES; site++) {
            if (BLOCKS[site] > 0) text.append(site + " " + BLOCKS[site] + "\n");
            long[] entry = COMPARISONS[site];
            for (int at = 0; entry != null && at < 9; at += 3) {
                if (entry[at] > 0) text.append(site + " " + entry[at] + " " + entry[at + 1] + " " + entry[at + 2] + "\n");
            }
        }
        text.append("end\n");
        java.lang.System.out.flush();
        try (java.io.OutputStream file = new java.io.FileOutputStream(java.lang.System.getenv("BOARDFUZZ_OUTPUT"))) {
            file.write(text.toString().getBytes(java.nio.charset.StandardCharsets.UTF_8));
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
    }
}
