package hudiplan;

/** A failed call. The message gives the place, the cause and the mend. */
public final class HudiPlanException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The statuses of hudiplan(3), in their order; a later library may give one that is OTHER here. */
    public enum Kind {
        OTHER,
        BAD_INPUT,
        BAD_ARGUMENT,
        NO_MEMORY,
        TOO_LARGE,
        NOT_FOUND,
        NOT_RENDERED
    }

    private final Kind kind;
    private final String path;
    private final int line;

    HudiPlanException(int status, String message, String path, int line) {
        super(message);
        this.kind = status < Kind.values().length ? Kind.values()[status] : Kind.OTHER;
        this.path = path;
        this.line = line;
    }

    public Kind kind() {
        return kind;
    }

    /** The field concerned, such as "table.key"; "" if there is none. */
    public String path() {
        return path;
    }

    /** Counted from 1; 0 if the place is not a line. */
    public int line() {
        return line;
    }
}
