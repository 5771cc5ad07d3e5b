package hudiplan;

import static hudiplan.Calls.API;

import com.sun.jna.Pointer;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;

/** A table's instants at one moment. */
public final class Timeline extends Handle {
    private static final int SCANS = 4;
    private static final int NEEDED_FOLDERS = 2;

    private Timeline(Pointer pointer) {
        super(pointer, API::timeline_free);
    }

    /** `listing` has one path a line, optionally with a tab and the file's time. A folder ends in "/". */
    public static Timeline parse(Table table, String listing) {
        return new Timeline(table.use(t ->
                Calls.parse(listing, (out, text, length, err) -> API.timeline_parse(out, t, text, length, err))));
    }

    /** Reads a table on any NIO file system. A listing that fails is an exception, never a shorter timeline. */
    public static Timeline read(Path basePath) throws IOException {
        try (Table table = Table.read(basePath)) {
            List<String> folders = table.folders();
            StringBuilder listing = new StringBuilder();
            for (String folder : new LinkedHashSet<>(folders)) {
                try {
                    listing.append(list(basePath.resolve(folder), folder));
                } catch (NoSuchFileException absent) {
                    if (folders.indexOf(folder) < NEEDED_FOLDERS) {
                        throw absent;
                    }
                }
            }
            if (!isLocal(basePath)) {
                return parse(table, listing.toString());
            }
            try (Timeline listed = parse(table, listing.toString())) {
                return listed.withLocalFiles(basePath);
            }
        }
    }

    /** A new timeline whose checks may read the table's files, as the gate and "deletion-vectors" do. */
    public Timeline withLocalFiles(Path basePath) {
        byte[] folder = Calls.name(basePath.toString());
        return new Timeline(use(t -> Calls.make((out, err) -> API.timeline_with_local_files(out, t, folder, err))));
    }

    /** The next file, relative to a table that is not local, whose contents the gate wants. */
    public Optional<String> wantedFile() {
        return use(t -> Optional.ofNullable(API.timeline_wanted_file(t)).map(Calls::string));
    }

    /** A new timeline that has the contents of {@link #wantedFile}. */
    public Timeline withFile(byte[] contents) {
        byte[] bytes = Arrays.copyOf(contents, contents.length + 1);
        return new Timeline(
                use(t -> Calls.make((out, err) -> API.timeline_with_file(out, t, bytes, contents.length, err))));
    }

    static boolean isLocal(Path basePath) {
        return basePath.getFileSystem().equals(FileSystems.getDefault());
    }

    /** With all that the gate reads. */
    static Timeline readCopy(Path basePath) throws IOException {
        Timeline timeline = read(basePath);
        while (timeline.wantedFile().isPresent()) {
            try (Timeline lacking = timeline) {
                timeline = lacking.withFile(Files.readAllBytes(basePath.resolve(lacking.wantedFile().get())));
            }
        }
        return timeline;
    }

    /** A scan during archival can miss an instant's completed file, so a folder that changed is scanned again. */
    private static String list(Path folder, String prefix) throws IOException {
        for (int scan = 1; ; scan++) {
            FileTime before = Files.getLastModifiedTime(folder);
            String lines = scan(folder, prefix);
            if (scan == SCANS || before.equals(Files.getLastModifiedTime(folder))) {
                return lines;
            }
        }
    }

    private static String scan(Path folder, String prefix) throws IOException {
        StringBuilder lines = new StringBuilder(prefix).append('\n');
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                lines.append(prefix).append(entry.getFileName()).append(timeOf(entry)).append('\n');
            }
        } catch (DirectoryIteratorException failure) {
            throw new IOException("the listing of " + folder + " broke off", failure.getCause());
        }
        return lines.toString();
    }

    private static String timeOf(Path entry) throws IOException {
        try {
            return "\t" + Files.getLastModifiedTime(entry).toInstant().getEpochSecond();
        } catch (NoSuchFileException vanished) {
            return "";
        }
    }
}
