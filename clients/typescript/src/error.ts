/** The error for all that goes wrong between a client and its server. */
import { RefusalCode } from "./generated/throng/v1/connection_pb.js";
import type { ZoneMap } from "./messages.js";

export class ThrongError extends Error {
  override readonly name = "ThrongError";
  /** Whether a new connection might not meet it. */
  readonly retry: boolean;
  /** Unspecified unless the server ended the connection with a refusal. */
  readonly code: RefusalCode;
  /** Where the zones are, if the refusal is of a worker that lacks the zone or is stopping. */
  readonly zones: ZoneMap | undefined;
  /** Why the server refused a request, which harms nothing else. Undefined for any other error. */
  readonly refusal: string | undefined;

  constructor(
    message: string,
    details: {
      retry?: boolean;
      code?: RefusalCode;
      zones?: ZoneMap;
      refusal?: string;
      cause?: unknown;
    } = {},
  ) {
    super(message, details);
    this.retry = details.retry ?? false;
    this.code = details.code ?? RefusalCode.UNSPECIFIED;
    this.zones = details.zones;
    this.refusal = details.refusal;
  }
}
