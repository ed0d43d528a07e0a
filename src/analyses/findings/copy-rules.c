/* Rules on the data that moves to and from the device, and that stays there. */
#include "analyses/findings/named-objects.h"
#include "analyses/findings/rules.h"

#include <glib/gi18n-lib.h>

/* Copy-in time includes each launch's argument block, which hides less user data than this. */
#define LEAST_BYTES_PER_LAUNCH 32e3
#define NEARLY_ALWAYS 0.9
#define LEAST_REPEATS 2

/* Smaller copies show latency and the profiler's own cost, not bandwidth. */
#define LEAST_BYTES_FOR_BANDWIDTH 1e6
#define SLOW_BYTES_PER_NS 2.0
#define GOOD_BYTES_PER_NS 12.0

#define LEAST_RISES 3
#define LEAST_GROWTH 1.2

static gboolean
is_round_trip (const AnemoSurvey *survey, const AnemoWorkload *consumer)
{
  const AnemoHandover *handover = &consumer->handover;

  return handover->count >= LEAST_REPEATS && handover->count * 2 >= consumer->n_steady
         && (double)handover->bytes >= LEAST_BYTES_PER_LAUNCH * (double)handover->count
         && anemo_survey_matters (survey, (double)(handover->time_ns[ANEMO_COPY_IN]
                                                   + handover->time_ns[ANEMO_COPY_OUT]));
}

/* Data on its way between graphs is new every time, and has a finding of its own. */
static gint64
sum_round_trips (const AnemoSurvey *survey, const AnemoWorkload *workload, AnemoDirection way)
{
  gint64 time_ns = 0;

  for (guint i = 0; i < survey->workloads->len; i++)
    {
      const AnemoWorkload *consumer = survey->workloads->pdata[i];

      if ((way == ANEMO_COPY_IN ? consumer : consumer->handover.producer) == workload
          && is_round_trip (survey, consumer))
        time_ns += consumer->handover.time_ns[way];
    }
  return time_ns;
}

/* The time of copies that repeat in nearly every steady execution; 0 where it does not matter. */
static double
time_repeats (const AnemoSurvey *survey, const AnemoWorkload *workload, AnemoDirection way)
{
  const AnemoCopies *copies = &workload->copies[way];
  gint64 n_small = way == ANEMO_COPY_IN && !survey->is_trace
                       ? MAX (workload->launches, copies->count)
                       : copies->count;

  if (copies->n_repeats < LEAST_REPEATS
      || (double)(copies->count - copies->n_changes) < NEARLY_ALWAYS * (double)workload->n_steady
      || (double)copies->bytes < LEAST_BYTES_PER_LAUNCH * (double)n_small
      || !anemo_survey_matters (survey, (double)copies->time_ns))
    return 0;

  double time_ns = (double)(copies->time_ns - sum_round_trips (survey, workload, way));
  return anemo_survey_matters (survey, time_ns) ? time_ns : 0;
}

/* The workload at the other end of a round trip that has a finding of its own; NULL for none. */
static const AnemoWorkload *
find_partner (const AnemoSurvey *survey, const AnemoWorkload *workload, AnemoDirection way)
{
  if (way == ANEMO_COPY_IN)
    return is_round_trip (survey, workload) ? workload->handover.producer : NULL;
  for (guint i = 0; i < survey->workloads->len; i++)
    {
      const AnemoWorkload *consumer = survey->workloads->pdata[i];

      if (consumer->handover.producer == workload && is_round_trip (survey, consumer))
        return consumer;
    }
  return NULL;
}

/* Takes the addition, which may be NULL. */
static const char *
extend (AnemoInquiry *inquiry, const char *evidence, char *addition)
{
  return addition != NULL ? SAY ("%s %s", evidence, anemo_inquiry_keep (inquiry, addition))
                          : evidence;
}

static const char *
name_repeats (AnemoInquiry *inquiry, const AnemoSurvey *survey, const AnemoWorkload *workload,
              AnemoDirection way, const char *evidence)
{
  const AnemoWorkload *partner = find_partner (survey, workload, way);

  return extend (inquiry, evidence,
                 anemo_describe_repeated_objects (survey, workload, way, partner));
}

void
anemo_rule_repeated_copy_in (AnemoInquiry *inquiry, const AnemoSurvey *survey,
                             const AnemoWorkload *workload)
{
  const AnemoCopies *copies = &workload->copies[ANEMO_COPY_IN];
  double saving_ns = time_repeats (survey, workload, ANEMO_COPY_IN);

  if (saving_ns == 0)
    return;

  const char *evidence = SAY (
      survey->is_trace
          ? _ ("%s copies %s to the device in each of %s steady executions. No "
               "kernel hides %s of that each time: %s of its time.")
          : _ (
              "%s copies %s to the device in each of %s steady executions, at %s a time: %s of its "
              "time. Batches and older releases may log up to twice the real size."),
      LABEL (workload), BYTES (MEAN (copies->bytes, copies->count)), COUNT (copies->count),
      TIME (MEAN (copies->time_ns, copies->count)),
      SHARE (copies->time_ns, workload->steady.total_ns));
  evidence = name_repeats (inquiry, survey, workload, ANEMO_COPY_IN, evidence);
  anemo_inquiry_report (inquiry,
                        &(AnemoDraft){ _ ("The same amount is copied in every time"), evidence,
                                       ANEMO_REMEDY_COPY_IN_ONCE, workload, .saving_ns = saving_ns,
                                       .parts = ANEMO_PART_BIT (ANEMO_PART_COPY_IN) });
}

void
anemo_rule_repeated_copy_out (AnemoInquiry *inquiry, const AnemoSurvey *survey,
                              const AnemoWorkload *workload)
{
  const AnemoCopies *copies = &workload->copies[ANEMO_COPY_OUT];
  double saving_ns = time_repeats (survey, workload, ANEMO_COPY_OUT);

  if (saving_ns == 0)
    return;

  const char *evidence = SAY (
      survey->is_trace ? _ ("%s copies %s back to the host in each of %s steady executions. No "
                            "kernel hides %s of that each time: %s of its time.")
                       : _ ("%s copies %s back to the host in each of %s steady "
                            "executions, at %s a time: %s of its "
                            "time."),
      LABEL (workload), BYTES (MEAN (copies->bytes, copies->count)), COUNT (copies->count),
      TIME (MEAN (copies->time_ns, copies->count)),
      SHARE (copies->time_ns, workload->steady.total_ns));
  evidence = name_repeats (inquiry, survey, workload, ANEMO_COPY_OUT, evidence);
  anemo_inquiry_report (inquiry, &(AnemoDraft){ _ ("Results are copied out every time"), evidence,
                                                ANEMO_REMEDY_COPY_OUT_ON_DEMAND, workload,
                                                .saving_ns = saving_ns,
                                                .parts = ANEMO_PART_BIT (ANEMO_PART_COPY_OUT) });
}

void
anemo_rule_host_round_trip (AnemoInquiry *inquiry, const AnemoSurvey *survey,
                            const AnemoWorkload *workload)
{
  const AnemoHandover *handover = &workload->handover;
  gint64 time_ns = handover->time_ns[ANEMO_COPY_IN] + handover->time_ns[ANEMO_COPY_OUT];

  if (!is_round_trip (survey, workload))
    return;

  const char *evidence =
      SAY (_ ("%s copies %s to the host, and %s copies a matching amount straight back to the same "
              "device. That happens %s times, at %s a time."),
           LABEL (handover->producer), BYTES (MEAN (handover->bytes, handover->count)),
           LABEL (workload), COUNT (handover->count), TIME (MEAN (time_ns, handover->count)));
  evidence = extend (inquiry, evidence,
                     anemo_describe_passed_objects (survey, handover->producer, workload));
  anemo_inquiry_report (inquiry, &(AnemoDraft){ _ ("Data passes between graphs through the host"),
                                                evidence, ANEMO_REMEDY_KEEP_ON_DEVICE, workload,
                                                .saving_ns = (double)time_ns,
                                                .parts = ANEMO_PART_BIT (ANEMO_PART_COPY_IN) });
}

static void
check_bandwidth (AnemoInquiry *inquiry, const AnemoSurvey *survey, const AnemoWorkload *workload,
                 AnemoDirection way)
{
  const AnemoCopies *copies = &workload->copies[way];
  gboolean in = way == ANEMO_COPY_IN;
  double bytes = (double)copies->bytes;
  double saving_ns = (double)copies->time_ns - bytes / GOOD_BYTES_PER_NS;

  if (bytes < LEAST_BYTES_FOR_BANDWIDTH * (double)copies->count
      || (in && bytes < LEAST_BYTES_PER_LAUNCH * (double)workload->launches)
      || bytes >= SLOW_BYTES_PER_NS * (double)copies->time_ns
      || !anemo_survey_matters (survey, saving_ns))
    return;

  const char *evidence =
      SAY (_ ("%s moves %s at a time, at %s a second. The saving supposes %s a second, which PCIe "
              "3.0 ×16 reaches."),
           LABEL (workload), BYTES (MEAN (copies->bytes, copies->count)),
           BYTES (1e9 * bytes / (double)copies->time_ns), BYTES (1e9 * GOOD_BYTES_PER_NS));
  anemo_inquiry_report (
      inquiry,
      &(AnemoDraft){ in ? _ ("Copies to the device are slow") : _ ("Copies to the host are slow"),
                     evidence, in ? ANEMO_REMEDY_SPEED_UP_COPY_IN : ANEMO_REMEDY_SPEED_UP_COPY_OUT,
                     workload, .saving_ns = saving_ns,
                     .parts = ANEMO_PART_BIT (in ? ANEMO_PART_COPY_IN : ANEMO_PART_COPY_OUT) });
}

void
anemo_rule_slow_transfers (AnemoInquiry *inquiry, const AnemoSurvey *survey,
                           const AnemoWorkload *workload)
{
  check_bandwidth (inquiry, survey, workload, ANEMO_COPY_IN);
  check_bandwidth (inquiry, survey, workload, ANEMO_COPY_OUT);
}

void
anemo_rule_growing_allocation (AnemoInquiry *inquiry, const AnemoSurvey *survey,
                               const AnemoWorkload *workload)
{
  const AnemoGrowth *growth = &workload->growth;

  if (growth->n_rises < LEAST_RISES
      || (double)growth->last_bytes < LEAST_GROWTH * (double)growth->first_bytes)
    return;

  const char *evidence =
      SAY (_ ("The device memory of %s grows from %s to %s in %s steps, and never shrinks."),
           LABEL (workload), BYTES (growth->first_bytes), BYTES (growth->last_bytes),
           COUNT (growth->n_rises));
  anemo_inquiry_report (inquiry, &(AnemoDraft){ _ ("Device memory keeps growing"), evidence,
                                                ANEMO_REMEDY_REUSE_MEMORY, workload });
}
