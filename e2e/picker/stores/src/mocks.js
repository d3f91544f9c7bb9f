import { setupWorker } from "msw/browser";
import { http, HttpResponse } from "msw/http";

export const startMocks = () =>
  setupWorker(
    http.get("http://api.test/teapot", () => HttpResponse.json({}, { status: 418 })),
    http.get("http://api.test/fine", () => HttpResponse.json({})),
    http.get("/mocked/gone", () => HttpResponse.json({}, { status: 410 })),
    http.get("/mocked/broken", () => HttpResponse.error()),
  ).start({ quiet: true });
