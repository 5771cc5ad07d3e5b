#include <string.h>

#include <hudiplan/hudiplan.h>

#include "base/text.h"
#include "timeline/timeline.h"
#include "unit.h"

static const char stored[] =
    "hoodie.table.type=MERGE_ON_READ\nhoodie.table.version=9\nhoodie.table.recordkey.fields=id\n"
    "hoodie.timeline.layout.version=2\nhoodie.table.metadata.partitions=files\n";
static const char listing[] = ".hoodie/hoodie.properties\n"
                              ".hoodie/timeline/20260301000300000.compaction.requested\t1772323380\n"
                              ".hoodie/timeline/20260301000100000_20260301000101000.savepoint\n"
                              ".hoodie/timeline/20260301000100000_20260301000102000.commit\n"
                              ".hoodie/timeline/20260301000100000.compaction.inflight\n"
                              ".hoodie/timeline/20260301000100000001.inflight\n"
                              ".hoodie/timeline/20260301000100000002.clean\n"
                              ".hoodie/timeline/00000000000000010.deltacommit\n"
                              ".hoodie/timeline/20260301000400000.commit.tmp\n"
                              ".hoodie/timeline/history/1_2_0.parquet\n"
                              ".hoodie/metadata/.hoodie/timeline/00000000000000000_20260301000000000.deltacommit";

START_TEST(properties_read_as_in_java)
{
    static const char *const cases[][3] = {
        {"a=b", "a", "b"},
        {"  a : b ", "a", "b "},
        {"a b=c", "a", "b=c"},
        {"a", "a", ""},
        {"a==b", "a", "=b"},
        {"a\\=\\ b=c\\:\\q\\t", "a= b", "c:q\t"},
        {"# c \\\na=b\\\r\n   #c", "a", "b#c"},
        {"! c\ra=b\\\\\n", "a", "b\\"},
        {"a=b\\", "a", "b"},
        {"a=\\u00e9\\u20AC\\uD83D\\uDE00", "a", "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80"},
        {"a=\xE9", "a", "\xC3\xA9"},
        {"\xEF\xBB\xBF\x61=\xC3\xA9", "a", "\xC3\xA9"},
    };
    for (size_t i = 0; i < HP_COUNT(cases); i++) {
        hp_properties properties = hp_properties_parse(test_arena, cases[i][0], strlen(cases[i][0]));
        ck_assert_uint_eq(properties.count, 1);
        ck_assert_str_eq(properties.items[0].key, cases[i][1]);
        ck_assert_str_eq(properties.items[0].value, cases[i][2]);
    }
}
END_TEST

static void parse_properties(hp_arena *arena, void *text)
{
    hp_properties_parse(arena, text, strlen(text));
}

START_TEST(properties_keep_their_lines)
{
    static const char text[] = "a=1\\\n2\n\na=3\n";
    const hp_property *last = hp_properties_find(hp_properties_parse(test_arena, text, strlen(text)), "a");
    ck_assert_str_eq(last->value, "3");
    ck_assert_uint_eq(last->line, 4);
    ck_assert_str_eq(refusal_of(parse_properties, "a=\\u12"), "\\u is not followed by four hexadecimal digits");
}
END_TEST

START_TEST(times_are_read_without_a_zone)
{
    const int64_t leap_day = INT64_C(1709164800000);
    int64_t offset = 0;
    ck_assert_int_eq(hp_instant_clock("20240229000000123001"), leap_day + 123);
    ck_assert_int_eq(hp_instant_clock("20240229000000"), leap_day + 999);
    ck_assert_int_eq(hp_instant_clock("20230229000000000"), HP_NO_TIME);
    ck_assert_int_eq(hp_instant_clock("00000000000000010"), HP_NO_TIME);
    ck_assert_int_eq(hp_parse_moment("2024-02-29", &offset), leap_day);
    ck_assert_int_eq(hp_parse_moment("2024-02-28T18:30:00.25-05:30", &offset), leap_day + 250);
    ck_assert_str_eq(hp_offset_text(test_arena, offset), "-05:30");
    ck_assert_int_eq(hp_parse_moment("2024-02-29T24:00:00Z", &offset), HP_NO_TIME);
    ck_assert_int_eq(hp_parse_moment("", &offset), HP_NO_TIME);
}
END_TEST

START_TEST(files_collapse_into_ordered_instants)
{
    const hp_stored_table *table = hp_stored_table_parse(test_arena, stored, strlen(stored));
    const hp_timeline *timeline = hp_timeline_parse(test_arena, table, listing, strlen(listing));
    hp_text found = hp_text_new(test_arena);
    HP_EACH (instant, timeline->instants)
        hp_addf(&found, "%s %s %s %s\n", instant->time, hp_action_names[instant->action],
                hp_state_names[instant->state], hp_or(instant->completion, "-"));
    ck_assert_str_eq(hp_text_string(&found), "00000000000000010 deltacommit completed -\n"
                                             "20260301000100000 compaction completed 20260301000102000\n"
                                             "20260301000100000 savepoint completed 20260301000101000\n"
                                             "20260301000100000001 commit inflight -\n"
                                             "20260301000100000002 clean completed -\n"
                                             "20260301000300000 compaction requested -\n");
    ck_assert(timeline->has_archive);
    ck_assert_uint_eq(timeline->metadata_instants.count, 1);
}
END_TEST

/* Each cut is copied, so that the sanitizer sees a read past its length. */
START_TEST(a_listing_cut_anywhere_is_judged_or_refused)
{
    static const char request[] = "{\"now\": \"2026-03-02\", \"conf\": [\"hoodie.keep.max.commits=1\", "
                                  "\"clean.retain_commits=1\", \"compaction.trigger.strategy=num_or_time\", "
                                  "\"compaction.delta_commits=1\", \"metadata.enabled=true\", "
                                  "\"metadata.compaction.delta_commits=0\"]}";
    static const char *const formats[] = {"table", "verbose", "json", "prometheus"};
    hudiplan_table *table = NULL;
    ck_assert_int_eq(hudiplan_table_parse(&table, stored, strlen(stored), NULL), HUDIPLAN_OK);
    for (size_t length = 0; length < sizeof listing; length++) {
        hudiplan_timeline *timeline = NULL;
        hudiplan_health *health = NULL;
        hudiplan_text *text = NULL;
        const char *cut = memcpy(hp_alloc(test_arena, length, 1), listing, length);
        bool is_whole_enough = length >= strlen(".hoodie/hoodie.properties\n.hoodie/timeline/");
        ck_assert_int_eq(hudiplan_timeline_parse(&timeline, table, cut, length, NULL),
                         is_whole_enough ? HUDIPLAN_OK : HUDIPLAN_BAD_INPUT);
        ck_assert_int_eq(hudiplan_health_check(&health, timeline, NULL, NULL, 0, request, strlen(request), NULL),
                         is_whole_enough ? HUDIPLAN_OK : HUDIPLAN_BAD_ARGUMENT);
        hudiplan_timeline_free(timeline);
        ck_assert_ptr_null(hudiplan_health_error(health, 0));
        ck_assert_int_eq(hudiplan_render_health(&text, health, formats[length % HP_COUNT(formats)], NULL),
                         is_whole_enough ? HUDIPLAN_OK : HUDIPLAN_BAD_ARGUMENT);
        if (length + 1 == sizeof listing)
            ck_assert_str_eq(hudiplan_health_status(health), "UNHEALTHY");
        hudiplan_text_free(text);
        hudiplan_health_free(health);
    }
    hudiplan_table_free(table);
}
END_TEST

void add_timeline_tests(TCase *tests)
{
    tcase_add_test(tests, properties_read_as_in_java);
    tcase_add_test(tests, properties_keep_their_lines);
    tcase_add_test(tests, times_are_read_without_a_zone);
    tcase_add_test(tests, files_collapse_into_ordered_instants);
    tcase_add_test(tests, a_listing_cut_anywhere_is_judged_or_refused);
}
