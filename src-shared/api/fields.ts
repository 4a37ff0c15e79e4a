// What the inputs of the API's methods are made of.
import * as z from 'zod'

export const none = z.object({})
export const id = z.string().min(1)
export const path = z.string().min(1)
export const words = z.string().trim().max(50_000)
