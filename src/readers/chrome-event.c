#include "readers/chrome-event.h"

#define FIELD(key, literal, field)                                                                 \
  if (ANEMO_JSON_IS (key, literal))                                                                \
  return ANEMO_CHROME_##field

static inline AnemoChromeField
find_field (const AnemoJsonText *key)
{
  FIELD (key, "ph", PH);
  FIELD (key, "ts", TS);
  FIELD (key, "id", ID);
  FIELD (key, "cat", CAT);
  FIELD (key, "pid", PID);
  FIELD (key, "tid", TID);
  FIELD (key, "dur", DUR);
  FIELD (key, "id2", ID);
  FIELD (key, "name", NAME);
  return ANEMO_CHROME_N_FIELDS;
}

static inline AnemoChromeField
find_argument (const AnemoJsonText *key)
{
  FIELD (key, "grid", GRID);
  FIELD (key, "rank", RANK);
  FIELD (key, "size", SIZE);
  FIELD (key, "name", LABEL);
  FIELD (key, "part", DIRECTION);
  FIELD (key, "block", BLOCK);
  FIELD (key, "bytes", BYTES);
  FIELD (key, "anemo", OWN);
  FIELD (key, "fname", FILE);
  FIELD (key, "device", DEVICE);
  FIELD (key, "stream", STREAM);
  FIELD (key, "labels", LABEL);
  FIELD (key, "record", RECORD);
  FIELD (key, "repeats", REPEATS);
  FIELD (key, "direction", DIRECTION);
  FIELD (key, "correlation", CORRELATION);
  FIELD (key, "reconstructed", RECONSTRUCTED);
  return ANEMO_CHROME_N_FIELDS;
}

static inline void
read_field (AnemoChromeEvent *self, AnemoJson *json, AnemoChromeField field)
{
  AnemoJsonText unused;

  anemo_json_read (json, field < ANEMO_CHROME_N_FIELDS ? &self->fields[field] : &unused);
}

gboolean
anemo_chrome_event_parse (AnemoChromeEvent *self, AnemoJson *json)
{
  AnemoJsonText key;

  for (guint i = 0; i < ANEMO_CHROME_N_FIELDS; i++)
    self->fields[i].length = 0;
  if (!anemo_json_enter (json, '{'))
    return FALSE;
  while (anemo_json_next_member (json, &key))
    if (ANEMO_JSON_IS (&key, "args") && anemo_json_enter (json, '{'))
      while (anemo_json_next_member (json, &key))
        read_field (self, json, find_argument (&key));
    else
      read_field (self, json, find_field (&key));
  return self->fields[ANEMO_CHROME_PH].length > 0;
}
