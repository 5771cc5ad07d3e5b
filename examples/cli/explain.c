#include "cli.h"

static int run(const cli_command *command, int argc, char **argv)
{
    const char *format = "text";
    int count = cli_parse_arguments(command, (const cli_flag[]){{"--format", .value = &format}, {0}}, argc, argv);
    if (count > 1)
        cli_misused(command, "explain takes one code");
    hudiplan_text *text = NULL;
    hudiplan_error *error = NULL;
    cli_check(hudiplan_explain(&text, count ? argv[0] : NULL, format, &error), NULL, &error);
    cli_print(text);
    return EXIT_WELL;
}

const cli_command cli_explain = {"explain", "Say what a finding means and how to mend it",
                                 "Usage: hudiplan explain [CODE] [--format text|json]\n"
                                 "\n"
                                 "Without a code, lists them all.\n"
                                 "\n"
                                 "Example:\n"
                                 "  hudiplan explain FLINK_MULTI_WRITER_RLI_CONFLICT\n",
                                 run};
