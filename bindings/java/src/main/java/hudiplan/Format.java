package hudiplan;

/** How a result is rendered. Each method says which formats it takes, and refuses the others. */
public enum Format {
    TEXT,
    JSON,
    SARIF,
    TABLE,
    VERBOSE,
    PROMETHEUS
}
