package hudiplan;

import static hudiplan.Calls.API;

import com.sun.jna.Pointer;
import java.io.IOException;
import java.nio.file.Path;

/** Plain facts about one table; see hudiplan-workload(5). It may be partial. */
public final class Workload extends Handle {
    private Workload(Pointer pointer) {
        super(pointer, API::workload_free);
    }

    public static Workload parse(String json) {
        return new Workload(Calls.parse(json, API::workload_parse));
    }

    /** From a JSON file. */
    public static Workload read(Path file) throws IOException {
        return parse(Calls.read(file));
    }

    /** The workload in its one spelling, without credentials. */
    public String toJson() {
        return use(w -> Calls.text((out, err) -> API.workload_to_json(out, w, err)));
    }

    /** The open questions as JSON, the next one first. `all` adds those that have a cautious default. */
    public String questions(boolean all) {
        return use(w -> Calls.text((out, err) -> API.questions(out, w, all ? 1 : 0, err)));
    }

    /** A new workload with the answer in it. `field` is a question's, or any other field of a workload. */
    public Workload answer(String field, String answer) {
        byte[] name = Calls.name(field);
        return new Workload(
                use(w -> Calls.parse(answer, (out, text, length, err) -> API.answer(out, w, name, text, length, err))));
    }
}
