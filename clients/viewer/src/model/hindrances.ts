/** Why the role or the server does not allow something. Each is empty if it is allowed. */
import { Role } from "@throng/client";
import type { Session } from "./session.js";

export function inspectHindrance(session: Session): string {
  if (!session.isConnected) {
    return "There is no connection.";
  }
  return session.welcome.value?.role === Role.ADMIN ? "" : "This needs an admin's token.";
}

export function logHindrance(session: Session): string {
  const welcome = session.welcome.value;
  const hasNoLog = welcome && !welcome.hasLog && !welcome.isReplay;
  if (hasNoLog && session.zone) {
    return "A zone's past is in the cluster's log. Read it with throng replay.";
  }
  return hasNoLog ? "Serve with --data to get why and the timeline." : inspectHindrance(session);
}

export function commandHindrance(session: Session, isPast: boolean): string {
  if (!session.isConnected) {
    return "There is no connection.";
  }
  if (session.isReplay) {
    return "A replay takes no commands.";
  }
  if (session.welcome.value?.role === Role.OBSERVER) {
    return "This needs a game's or an admin's token.";
  }
  return isPast ? "The past cannot be changed. Go back to Live." : "";
}
