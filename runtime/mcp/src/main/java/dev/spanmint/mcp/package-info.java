/** Client and server spans for the Model Context Protocol's Java SDK. */
@NullMarked
package dev.spanmint.mcp;

import org.jspecify.annotations.NullMarked;
