#include "finding/finding.h"

hp_finding *hp_report(hp_findings *findings, hp_code code, const char *subject, const char *format, ...)
{
    hp_text message = hp_text_new(findings->arena);
    va_list arguments;
    va_start(arguments, format);
    hp_addv(&message, format, arguments);
    va_end(arguments);

    hp_finding *finding = HP_NEW(findings->arena, hp_finding);
    *finding = (hp_finding){.code = code, .severity = hp_codes[code].severity, .message = hp_text_string(&message)};
    hp_add_subject(findings, finding, subject);
    HP_PUSH(findings->arena, findings->all, finding);
    return finding;
}

void hp_add_subject(hp_findings *findings, hp_finding *finding, const char *subject)
{
    if (subject)
        hp_strings_add_once(findings->arena, &finding->subjects, subject);
}

bool hp_findings_have(const hp_findings *findings, hp_code code)
{
    HP_EACH (finding, findings->all)
        if ((*finding)->code == code)
            return true;
    return false;
}

hp_severity hp_worst_severity(const hp_findings *findings)
{
    hp_severity worst = HP_NOTE;
    HP_EACH (finding, findings->all)
        worst = (*finding)->severity > worst ? (*finding)->severity : worst;
    return worst;
}

void hp_findings_sort(hp_findings *findings)
{
    hp_findings sorted = {.arena = findings->arena};
    for (int severity = HP_BLOCKER; severity >= HP_NOTE; severity--)
        HP_EACH (finding, findings->all)
            if ((int)(*finding)->severity == severity)
                HP_PUSH(findings->arena, sorted.all, *finding);
    *findings = sorted;
}
