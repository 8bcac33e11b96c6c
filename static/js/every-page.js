/** Answers left over from an interrupted drill go up from whichever page opens next. */

import { meta } from "./dom.js";
import { toast } from "./messages.js";
import { deliver } from "./outbox.js";

if (meta("account")) deliver().catch((error) => toast(error.message));
