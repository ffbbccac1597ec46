/** Tracing for the clients and servers that Spring AI's MCP starters build. */
@NullMarked
package dev.spanmint.springboot.mcp;

import org.jspecify.annotations.NullMarked;
