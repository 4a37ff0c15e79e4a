import '../../no-eval.ts'
import { examine, type Question } from './findings.ts'

self.addEventListener('message', (event: MessageEvent<Question>) => self.postMessage(examine(event.data)))
