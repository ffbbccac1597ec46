/** An extension of the OpenTelemetry Java agent that prices its model spans. It has no API. */
@NullMarked
package dev.spanmint.agentextension;

import org.jspecify.annotations.NullMarked;
