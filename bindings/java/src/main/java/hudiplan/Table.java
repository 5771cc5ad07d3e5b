package hudiplan;

import static hudiplan.Calls.API;

import com.sun.jna.Pointer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** A stored table's properties. With {@link #parse} and {@link Timeline#parse}, any storage client will do. */
public final class Table extends Handle {
    private static final List<String> PROPERTIES = List.of("hoodie.properties", "hoodie.properties.backup");
    private static final long PAUSE_MILLISECONDS = 200;

    private Table(Pointer pointer) {
        super(pointer, API::table_free);
    }

    /** From the bytes of .hoodie/hoodie.properties. */
    public static Table parse(byte[] properties) {
        return new Table(Calls.make((out, err) -> API.table_parse(out, properties, properties.length, err)));
    }

    /** From any NIO file system. While a writer replaces the properties, only their backup is whole. */
    public static Table read(Path basePath) throws IOException {
        Path folder = basePath.resolve(".hoodie");
        for (int round = 0; round < 2; round++) {
            for (String name : PROPERTIES) {
                try {
                    return parse(Files.readAllBytes(folder.resolve(name)));
                } catch (NoSuchFileException | HudiPlanException beingReplaced) {
                    continue;
                }
            }
            pause();
        }
        return parse(Files.readAllBytes(folder.resolve(PROPERTIES.get(0))));
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(PAUSE_MILLISECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    /** The folders that a listing must cover, relative to the table and in order. Only the first two must exist. */
    public List<String> folders() {
        return use(table -> Calls.strings(index -> API.table_folder(table, index)));
    }
}
