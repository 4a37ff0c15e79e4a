// Zod probes for `eval` when a schema is made, which the content security policy reports. Import this first.
import * as z from 'zod'

z.config({ jitless: true })
