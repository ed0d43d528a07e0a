/* The rules of a preset, between the parser that makes them and the code that applies them. */
#pragma once

#include "analyses/io/preset.h"

typedef enum
{
  ANEMO_FIELD_NAME,
  ANEMO_FIELD_CATEGORY,
  ANEMO_FIELD_KIND,
  ANEMO_FIELD_FILE,
} AnemoEventField;

typedef enum
{
  ANEMO_TEST_IS,
  ANEMO_TEST_CONTAINS,
  ANEMO_TEST_MATCHES,
} AnemoFieldTest;

/* Holds when the field passes the test for any of the values. */
typedef struct
{
  AnemoEventField field;
  AnemoFieldTest test;
  gboolean is_negated;
  GPtrArray *values; /* of strings, or of GRegex for a match */
  guint file_bit;    /* its place in a verdict on a file */
} AnemoCondition;

/* In the order in which they are applied. */
typedef enum
{
  ANEMO_RULE_KIND,
  ANEMO_RULE_IO,
  ANEMO_RULE_IGNORE,
  ANEMO_RULE_SUFFIX,
  ANEMO_RULE_LAYER,
  ANEMO_RULE_METRIC,
} AnemoRuleAction;

/* Acts on the events for which all its conditions hold. */
typedef struct
{
  AnemoRuleAction action;
  const char *word; /* the kind, the suffix or the name */
  guint position;   /* of its layer or metric */
  GArray *conditions;
} AnemoPresetRule;

/* NULL if there is none of that name. */
char *anemo_preset_dup_built_in (const char *name);
/* Fills an empty preset from its text. The origin names the text in errors. */
gboolean anemo_preset_parse (AnemoPreset *self, const char *origin, GError **error);
