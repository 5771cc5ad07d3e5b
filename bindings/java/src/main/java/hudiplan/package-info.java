/**
 * Safe Apache Hudi designs for Flink. Start with {@link hudiplan.Plan#of(String)}.
 *
 * <p>Every result is the C library's own text. Handles are immutable, so threads may share them, and they may be closed
 * in any order. Text crosses as UTF-8, whatever the locale.
 */
package hudiplan;
