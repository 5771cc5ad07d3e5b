#include <string.h>

#include "base/encoding.h"
#include "base/index.h"
#include "base/json_out.h"
#include "base/location.h"
#include "base/quote.h"
#include "base/secrets.h"
#include "base/units.h"
#include "unit.h"

/* -1: refused. */
static const struct {
    const char *(*parse)(const char *, int64_t *);
    const char *text;
    int64_t value;
} quantities[] = {
    {hp_parse_count, "2e9", 2000000000},
    {hp_parse_count, "1.1E+9", 1100000000},
    {hp_parse_count, "2,000,000", 2000000},
    {hp_parse_count, "2 000 000", 2000000},
    {hp_parse_count, "2_000", 2000},
    {hp_parse_count, "1.5 billion", 1500000000},
    {hp_parse_count, "200M", 200000000},
    {hp_parse_count, "300.0", 300},
    {hp_parse_count, "2.000", -1},
    {hp_parse_count, "2.000.000", -1},
    {hp_parse_count, "1,5", -1},
    {hp_parse_count, "1.5", -1},
    {hp_parse_count, "-3", -1},
    {hp_parse_count, "1e99", -1},
    {hp_parse_count, "", -1},
    {hp_parse_count, "12 rows", -1},
    {hp_parse_bytes, "1.5 GiB", 1610612736},
    {hp_parse_bytes, "2kB", 2000},
    {hp_parse_bytes, "300", 300},
    {hp_parse_duration, "90s", 90000},
    {hp_parse_duration, "5 MIN", 300000},
    {hp_parse_duration, "2 days", 172800000},
    {hp_parse_duration, "1h30m", 5400000},
    {hp_parse_duration, "PT5M", 300000},
    {hp_parse_duration, "0.5h", 1800000},
    {hp_parse_duration, "60", -1},
    {hp_parse_duration, "P1M", -1},
    {hp_parse_duration, "1,5 h", -1},
};

START_TEST(quantities_are_read_as_people_type_them)
{
    int64_t value = 0;
    const char *problem = quantities[_i].parse(quantities[_i].text, &value);
    ck_assert_msg((problem ? -1 : value) == quantities[_i].value, "%s", quantities[_i].text);
}
END_TEST

START_TEST(quantities_are_written_for_people)
{
    ck_assert_str_eq(hp_count_text(test_arena, 1234567), "1,234,567");
    ck_assert_str_eq(hp_bytes_text(test_arena, 1.5 * HP_GIB), "1.5 GiB");
    ck_assert_str_eq(hp_bytes_text(test_arena, 558.8 * HP_GIB), "559 GiB");
    ck_assert_str_eq(hp_duration_text(test_arena, 90 * HP_MINUTE), "1.5 h");
    ck_assert_str_eq(hp_duration_exact(test_arena, 90 * HP_MINUTE), "90m");
    ck_assert_int_eq(hp_ceil(1e300), HP_LARGEST);
}
END_TEST

static const char *const masked[][2] = {
    {"s3a://AKIA:se/cr+et@bucket/t", "s3a://*@bucket/t"},
    {"hdfs://nn:8020/a@b", "hdfs://nn:8020/a@b"},
    {"abfss://box@acct.dfs.core.windows.net/t", "abfss://box@acct.dfs.core.windows.net/t"},
    {"wasbs://box@acct.blob.core.chinacloudapi.cn/t?sv=1&SIG=abc",
     "wasbs://box@acct.blob.core.chinacloudapi.cn/t?sv=1&SIG=*"},
    {"s3://b/t#X-Amz-Signature=abc", "s3://b/t#X-Amz-Signature=*"},
    {"jdbc:mysql://h:3306/d?user=u&password=p1&x=1", "jdbc:mysql://h:3306/d?user=u&password=*&x=1"},
    {"jdbc:oracle:thin:scott/tiger@h:1521", "jdbc:oracle:thin:*@h:1521"},
    {"Login required username=\"u\" password=\"p q\";", "Login required username=\"u\" password=\"*\";"},
    {"s3://b/day=2026/design=x", "s3://b/day=2026/design=x"},
};

START_TEST(credentials_inside_values_are_masked)
{
    ck_assert_str_eq(hp_mask_secrets(test_arena, masked[_i][0], "*"), masked[_i][1]);
}
END_TEST

START_TEST(text_stays_text)
{
    ck_assert_str_eq(hp_shell_word(test_arena, "a'$(b)"), "'a'\\''$(b)'");
    ck_assert_str_eq(hp_properties_value(test_arena, " é\\\n😀"), "\\ \\u00E9\\\\\\u000A\\uD83D\\uDE00");
    ck_assert_str_eq(hp_markdown_text(test_arena, "a_b <i> | *c*\n#"), "a_b &lt;i&gt; \\| \\*c\\* #");
    ck_assert_str_eq(hp_mermaid_label(test_arena, "a\"]"), "a#34;#93;");
    ck_assert_str_eq(hp_json_quote(test_arena, "\"\\\n\t"), "\"\\\"\\\\\\n\\u0009\"");
}
END_TEST

static void decode(hp_arena *arena, void *text)
{
    hp_decode_text(arena, text, strlen(text));
}

START_TEST(saved_files_decode_alike)
{
    ck_assert_str_eq(hp_decode_text(test_arena, "\xEF\xBB\xBFx\r\ny\rz", 9), "x\ny\nz");
    ck_assert_str_eq(hp_decode_text(test_arena, "\xFF\xFE\xE9\0\x3D\xD8\0\xDE", 8), "é😀");
    ck_assert_str_eq(refusal_of(decode, "caf\xE9"), "the text is not UTF-8");
    ck_assert_str_eq(refusal_of(decode, "\xED\xA0\x80"), "the text is not UTF-8");
}
END_TEST

static void parse_json(hp_arena *arena, void *text)
{
    hp_json_parse(arena, text, strlen(text));
}

START_TEST(bad_json_is_refused_without_quoting_it)
{
    ck_assert_ptr_null(strstr(refusal_of(parse_json, "{\"a\": hunter}"), "hunter"));
    ck_assert_ptr_nonnull(strstr(refusal_of(parse_json, "{\"a\": 1, \"a\": 2}"), "duplicate"));
    hp_text deep = hp_text_new(test_arena);
    hp_add_repeated(&deep, '[', 5000);
    ck_assert_ptr_nonnull(strstr(refusal_of(parse_json, hp_text_string(&deep)), "nesting"));
}
END_TEST

START_TEST(an_index_finds_every_name_as_it_grows)
{
    hp_index index = {0};
    for (size_t i = 0; i < 1000; i++)
        ck_assert(hp_index_add(test_arena, &index, hp_format(test_arena, "c%zu", i), i));
    ck_assert(!hp_index_add(test_arena, &index, "c7", 0));
    ck_assert_uint_eq(hp_index_find(&index, "c7"), 7);
    ck_assert_uint_eq(hp_index_find(&index, "d"), HP_ABSENT);
}
END_TEST

START_TEST(locations_have_one_spelling)
{
    ck_assert_str_eq(hp_normal_location(test_arena, "S3A://Lake/t//"), "s3a://Lake/t");
    ck_assert_str_eq(hp_after_scheme("file:///a"), hp_after_scheme("/a"));
    ck_assert(hp_is_host_and_port("[::1]:2181"));
    ck_assert(!hp_is_host_and_port("zk:0"));
}
END_TEST

void add_base_tests(TCase *tests)
{
    tcase_add_loop_test(tests, quantities_are_read_as_people_type_them, 0, HP_COUNT(quantities));
    tcase_add_test(tests, quantities_are_written_for_people);
    tcase_add_loop_test(tests, credentials_inside_values_are_masked, 0, HP_COUNT(masked));
    tcase_add_test(tests, text_stays_text);
    tcase_add_test(tests, saved_files_decode_alike);
    tcase_add_test(tests, bad_json_is_refused_without_quoting_it);
    tcase_add_test(tests, an_index_finds_every_name_as_it_grows);
    tcase_add_test(tests, locations_have_one_spelling);
}
