#include "analyses/findings/advice.h"

#include <glib/gi18n-lib.h>

#define NAME "NAME"
#define READ_TOTAL "long ns = plan.execute().getProfilerResult().getTotalTime();"

typedef struct
{
  const char *text;
  const char *code; /* NAME stands for a Java string */
} Advice;

static const Advice general[ANEMO_N_REMEDIES] = {
  [ANEMO_REMEDY_COPY_IN_ONCE] = { N_ ("If the host does not change an array, copy it only once. The log shows that the size "
                                      "repeats; it cannot prove that the data was unchanged."),
                                  "taskGraph.transferToDevice(DataTransferMode.FIRST_EXECUTION, data);" },
  [ANEMO_REMEDY_COPY_OUT_ON_DEMAND] = { N_ ("Leave results on the device, and call transferToHost on the execution’s result when you "
                                            "need them. The log cannot show whether the host reads every result."),
                                        "taskGraph.transferToHost(DataTransferMode.UNDER_DEMAND, data);" },
  [ANEMO_REMEDY_KEEP_ON_DEVICE] = { N_ ("Keep the data on the device: replace both transfers, with both graphs in one plan "
                                        "(TornadoVM 1.1.0 or later). The "
                                        "log shows matching sizes; it cannot prove that this is the same data, or that the host "
                                        "leaves it alone."),
                                    "producer.persistOnDevice(data); consumer.consumeFromDevice(" NAME
                                    ", data);" },
  [ANEMO_REMEDY_SPEED_UP_COPY_IN] = { N_ ("Use a few large off-heap arrays rather than many small or Java ones, and check the "
                                          "device’s link. The log does not say how fast that link is, or how many arrays were copied."),
                                      "FloatArray data = FloatArray.fromArray(values);" },
  [ANEMO_REMEDY_SPEED_UP_COPY_OUT] = { N_ ("Fetch only the part that you need, on demand, and check the device’s link. The log does "
                                           "not say how fast that link is, or how many arrays were copied."),
                                       "result.transferToHost(new DataRange(data).withSize(count));" },
  [ANEMO_REMEDY_LAUNCH_LESS] = { N_ ("Merge neighbouring tasks into one method, or give each launch more data. The profiler waits "
                                     "after every launch, so the gain is smaller without it."),
                                 "taskGraph.task(\"fused\", Kernels::fused, input, output);" },
  [ANEMO_REMEDY_COMPILE_AHEAD] = { N_ ("Compile before the work that you time or that users wait for; before TornadoVM 1.1.1 the "
                                       "call is withWarmUp(). This moves the cost of compiling and does not remove it. To move "
                                       "the rest of the warm-up too, use withWarmUpIterations(n)."),
                                   "plan.withPreCompilation();" },
  [ANEMO_REMEDY_WARM_UP] = { N_ ("Compiling ahead neither runs the code nor moves data, so also run the plan before the work "
                                 "that you time (TornadoVM 1.1.1 or later). This moves the cost and does not remove it, and "
                                 "the extra executions change results that are computed in place."),
                             "plan.withWarmUpIterations(3);" },
  [ANEMO_REMEDY_COMPILE_ONCE] = { N_ ("Compiled code belongs to its execution plan, so make the plan once, outside the loop. The "
                                      "log cannot tell a new plan from a new run of the program that wrote to the same file."),
                                  "TornadoExecutionPlan plan = new TornadoExecutionPlan(taskGraph.snapshot());" },
  [ANEMO_REMEDY_TUNE_KERNEL] = { N_ ("Tune this kernel first: try other work-group sizes, and look at how it reads memory. The "
                                     "saving is its whole time, since the log cannot show how much faster it could be."),
                                 "plan.withGridScheduler(new GridScheduler(" NAME
                                 ", workerGrid));" },
  [ANEMO_REMEDY_REUSE_MEMORY] = { N_ ("Reuse the same arrays, and free the plan’s memory when you are done with it. The log cannot "
                                      "tell a leak from data that is meant to grow."),
                                  "plan.freeDeviceMemory();" },
  [ANEMO_REMEDY_BOUND_WORK] = { N_ ("See whether its work grows with the run, as attention does with its context, and bound or "
                                    "parallelise that part. The log cannot tell more work from a device that is throttled or "
                                    "shared."),
                                "plan.withGridScheduler(new GridScheduler(" NAME
                                ", workerGrid));" },
  [ANEMO_REMEDY_EXPLAIN_STEP] = { N_ ("See what the program changes at that execution, such as the kernel’s input or its grid; "
                                      "log them with the kernel time. The log cannot tell more work from a device that is throttled or shared."),
                                  "long ns = plan.execute().getProfilerResult().getDeviceKernelTime();" },
  [ANEMO_REMEDY_MEASURE_QUIETLY] = { N_ ("Warm up for longer, measure on an idle machine and compare medians of several runs. The log "
                                         "does not show other processes, garbage collection or clock changes."),
                                     "plan.withWarmUpIterations(100);" },
  [ANEMO_REMEDY_EXPLAIN_SPIKES] = { N_ ("Look at the slowest beside a typical one. If a kernel grew, check its input; otherwise "
                                        "suspect garbage collection or other processes, which the log does not show. The program can catch the slow ones by their total."),
                                    READ_TOTAL },
  [ANEMO_REMEDY_PROFILE_HOST] = { N_ ("This is work on the host, allocation or the profiler’s own waits; the log cannot say which. "
                                      "Time a run without the profiler first. If the gap stays, do more in each execution, or "
                                      "look at the host with Java Flight Recorder."),
                                  "long start = System.nanoTime(); plan.execute(); long ns = System.nanoTime() - start;" },
  [ANEMO_REMEDY_TRUST_TOTAL] = { N_ ("These values add nothing to any sum. Trust the total, which the host measures, and check "
                                     "the driver and any patches to TornadoVM."),
                                 READ_TOTAL },
  [ANEMO_REMEDY_CHECK_OVERLAP] = { N_ ("Unless devices ran concurrently, the device’s timers are wrong, as has been seen on Metal. "
                                       "Trust the total, which the host measures, above all when you compare backends."),
                                   READ_TOTAL },
  [ANEMO_REMEDY_ENABLE_TIMERS] = { N_ ("The device’s timers were probably off, so its work counts as unmeasured. On OpenCL, run "
                                       "without -Dtornado.opencl.profiling.enable=False."),
                                   READ_TOTAL },
};

static const Advice cuda_graph = {
  N_ ("Replay the launches as one CUDA graph (TornadoVM 4.0.0 or later, not with batches), or merge "
      "neighbouring tasks. The profiler waits after every launch, so the gain is smaller without it."),
  "plan.withCUDAGraph();"
};

static const Advice *
choose (AnemoRemedy remedy, AnemoBackends backends)
{
  gboolean has_cuda_graphs =
      backends != 0 && (backends & ~(guint)(ANEMO_BACKEND_PTX | ANEMO_BACKEND_CUDA)) == 0;

  return remedy == ANEMO_REMEDY_LAUNCH_LESS && has_cuda_graphs ? &cuda_graph : &general[remedy];
}

const char *
anemo_advice_get_text (AnemoRemedy remedy, AnemoBackends backends)
{
  return _ (choose (remedy, backends)->text);
}

/* Java reads \u escapes before it reads strings, so line breaks need the octal form. */
static char *
quote_for_java (const char *text)
{
  g_autofree gunichar2 *units = g_utf8_to_utf16 (text, -1, NULL, NULL, NULL);
  GString *literal = g_string_new ("\"");

  for (const gunichar2 *unit = units; unit != NULL && *unit != 0; unit++)
    if (*unit == '"' || *unit == '\\')
      g_string_append_printf (literal, "\\%c", *unit);
    else if (*unit < ' ')
      g_string_append_printf (literal, "\\%03o", *unit);
    else if (*unit > '~')
      g_string_append_printf (literal, "\\u%04x", *unit);
    else
      g_string_append_c (literal, (char)*unit);
  return g_string_free (g_string_append_c (literal, '"'), FALSE);
}

char *
anemo_advice_dup_code (AnemoRemedy remedy, AnemoBackends backends, const char *name)
{
  const char *pattern = choose (remedy, backends)->code;

  if (pattern == NULL || name == NULL)
    return g_strdup (pattern);

  g_autofree char *literal = quote_for_java (name);
  GString *code = g_string_new (pattern);
  g_string_replace (code, NAME, literal, 1);
  return g_string_free (code, FALSE);
}
