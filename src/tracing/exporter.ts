// A program of its own: it reads finished spans from standard input and exports them with the OpenTelemetry SDK,
// which takes its endpoint, headers, timeout and compression from the standard variables.
import { createInterface } from "node:readline";
import { ROOT_CONTEXT, SpanStatusCode, TraceFlags, trace } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { finishedSpan } from "./span.ts";

let ids = { traceId: "", spanId: "" };
const provider = new BasicTracerProvider({
  resource: resourceFromAttributes({ "service.name": "threadcase" }).merge(
    detectResources({ detectors: [envDetector] }),
  ),
  idGenerator: { generateTraceId: () => ids.traceId, generateSpanId: () => ids.spanId },
  spanProcessors: [
    new BatchSpanProcessor(new OTLPTraceExporter(), { scheduledDelayMillis: 1000, maxQueueSize: 10_000 }),
  ],
});
const tracer = provider.getTracer("threadcase");

try {
  for await (const line of createInterface({ input: process.stdin })) {
    const { traceId, spanId, parentId, name, start, end, error, attributes, events } = finishedSpan.parse(
      JSON.parse(line),
    );
    ids = { traceId, spanId };
    const parent = { traceId, spanId: parentId ?? "", traceFlags: TraceFlags.SAMPLED, isRemote: true };
    const context = parentId === undefined ? ROOT_CONTEXT : trace.setSpanContext(ROOT_CONTEXT, parent);
    const span = tracer.startSpan(name, { startTime: new Date(start), attributes }, context);
    for (const event of events) span.addEvent(event.name, event.attributes, new Date(event.time));
    if (error !== undefined) span.setStatus({ code: SpanStatusCode.ERROR, message: error });
    span.end(new Date(end));
  }
} finally {
  await provider.shutdown();
}
