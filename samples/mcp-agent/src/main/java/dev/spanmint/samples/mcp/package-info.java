/** An agent whose first answer is slow, because an MCP server starts cold. */
@NullMarked
package dev.spanmint.samples.mcp;

import org.jspecify.annotations.NullMarked;
