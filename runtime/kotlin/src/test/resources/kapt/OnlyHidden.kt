package hidden

import dev.spanmint.annotations.Tool
import kotlin.time.Duration

open class Timer { @Tool open fun sleep(time: Duration) = 1 }
