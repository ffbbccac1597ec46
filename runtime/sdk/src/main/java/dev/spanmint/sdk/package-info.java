/** The parts of Spanmint that plug into the OpenTelemetry SDK. */
@NullMarked
package dev.spanmint.sdk;

import org.jspecify.annotations.NullMarked;
