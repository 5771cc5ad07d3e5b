package hudiplan;

import com.sun.jna.FunctionMapper;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.io.File;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.Map;

/** Finds the library: the one that is named, else the jar's own, else the system's. */
final class Loader {
    private static final String SONAME = "libhudiplan.so.0";
    private static final String FOLDER = "/hudiplan/native/" + Platform.RESOURCE_PREFIX + "/";

    private Loader() {}

    static NativeApi load() {
        String named = System.getProperty("hudiplan.library", System.getenv("HUDIPLAN_LIBRARY"));
        try {
            if (named != null && !named.isEmpty()) {
                return open(named);
            }
            return carries(SONAME) ? openCarried() : open(SONAME);
        } catch (IOException | UnsatisfiedLinkError cause) {
            UnsatisfiedLinkError error = new UnsatisfiedLinkError("libhudiplan could not be loaded on "
                    + Platform.RESOURCE_PREFIX + ". Install it, or give its path as -Dhudiplan.library=PATH.");
            error.initCause(cause);
            throw error;
        }
    }

    private static boolean carries(String name) {
        return Loader.class.getResource(FOLDER + name) != null;
    }

    private static NativeApi open(String name) {
        FunctionMapper prefixed = (library, method) -> "hudiplan_" + method.getName();
        return Native.load(name, NativeApi.class, Map.of(Library.OPTION_FUNCTION_MAPPER, prefixed));
    }

    private static File extract(String name) throws IOException {
        return Native.extractFromResourcePath(FOLDER + name, Loader.class.getClassLoader());
    }

    private static NativeApi openCarried() throws IOException {
        // Loaded first, it is the one that the library then finds by name. JNA would unload it once unreachable.
        NativeLibrary jansson = carries("libjansson.so.4") ? openJansson() : null;
        File library = extract(SONAME);
        NativeApi api = open(library.getPath());
        Reference.reachabilityFence(jansson);
        discard(library);
        return api;
    }

    private static NativeLibrary openJansson() throws IOException {
        File file = extract("libjansson.so.4");
        NativeLibrary jansson = NativeLibrary.getInstance(file.getPath());
        discard(file);
        return jansson;
    }

    /** Outside a jar, JNA gives the resource itself and not a copy. */
    private static void discard(File file) {
        if (file.getName().startsWith("jna") && !file.delete()) {
            file.deleteOnExit();
        }
    }
}
