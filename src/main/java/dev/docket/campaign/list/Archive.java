package dev.docket.campaign.list;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Measures a workbook before it is opened, so that a small file cannot unpack into more than memory holds. */
final class Archive {
    private static final long MOST_UNPACKED = 1L << 30;
    // The reader streams the sheets, but holds the other parts in memory, at up to three times their size.
    private static final long MOST_HELD =
            Math.min(MOST_UNPACKED, Runtime.getRuntime().maxMemory() / 5);
    private static final int LONGEST_ROW = 4 << 20;
    private static final int ROW_END = 'r' << 24 | 'o' << 16 | 'w' << 8 | '>';
    private static final int REFERENCE = ' ' << 24 | 'r' << 16 | '=' << 8 | '"';
    private static final int QUOTES = '"' ^ '\'';
    private static final Pattern HELD =
            Pattern.compile(".*(sharedstrings|styles|workbook|content_types\\]?)\\d*\\.xml(\\.rels)?");

    private long unpacked;
    private long held;

    private Archive() {}

    /** Refuses a workbook that is past a limit, and returns whether its cells can have formats. */
    static boolean inspect(Path file) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile(), java.nio.charset.StandardCharsets.ISO_8859_1)) {
            List<? extends ZipEntry> entries = zip.stream().toList();
            // The sizes that it declares allow a quick refusal, but only unpacking shows that they are true.
            Archive declared = new Archive();
            entries.forEach(entry -> declared.add(entry, entry.getSize()));
            Archive real = new Archive();
            for (ZipEntry entry : entries) {
                try (InputStream bytes = zip.getInputStream(entry)) {
                    real.measure(entry, bytes);
                }
            }
            return entries.stream().anyMatch(entry -> name(entry).endsWith("styles.xml"));
        }
    }

    private void measure(ZipEntry entry, InputStream bytes) throws IOException {
        boolean isSheet = name(entry).contains("worksheets/");
        byte[] buffer = new byte[1 << 16];
        int recent = 0;
        long sinceRow = 0;
        int columnLetters = -1;
        for (int read = bytes.read(buffer); read >= 0; read = bytes.read(buffer)) {
            add(entry, read);
            for (int i = 0; isSheet && i < read; i++) {
                recent = recent << 8 | (buffer[i] & 0xff);
                // What follows the rows, such as a million links, is never read.
                isSheet = recent != ('D' << 24 | 'a' << 16 | 't' << 8 | 'a') || sinceRow > "</x:sheetData".length();
                sinceRow = recent == ROW_END ? 0 : sinceRow + 1;
                // The reader pads a row up to the column that a cell names, and a real one has three letters at most.
                boolean letter = buffer[i] >= 'A';
                columnLetters = (recent | QUOTES) == (REFERENCE | QUOTES)
                        ? 0
                        : letter && columnLetters >= 0 ? columnLetters + 1 : -1;
                if (columnLetters > 3) {
                    throw new IOException("A cell is beyond the last column");
                }
            }
            if (sinceRow > LONGEST_ROW) {
                throw RecipientList.tooLarge(
                        "A row of the workbook is past the limit of " + (LONGEST_ROW >> 20) + " MiB.");
            }
        }
    }

    private void add(ZipEntry entry, long bytes) {
        unpacked += Math.clamp(bytes, 0, MOST_UNPACKED + 1);
        held += HELD.matcher(name(entry)).matches() ? bytes : 0;
        if (unpacked > MOST_UNPACKED) {
            throw RecipientList.tooLarge(
                    "The workbook unpacks to more than " + (MOST_UNPACKED >> 20) + " MiB. Save it as CSV.");
        }
        if (held > MOST_HELD) {
            throw RecipientList.tooLarge("The workbook's texts take more than " + (MOST_HELD >> 20)
                    + " MiB, a fifth of this node's heap. Save it as CSV.");
        }
    }

    private static String name(ZipEntry entry) {
        return entry.getName().toLowerCase(Locale.ROOT);
    }
}
