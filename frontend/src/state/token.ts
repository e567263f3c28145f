/** The token that the local server's compiler asks for. It is good until that server stops. */
import { create } from 'zustand'
import { persist } from 'zustand/middleware'

export const useToken = create<{ token: string | null }>()(
  persist((): { token: string | null } => ({ token: null }), { name: 'hopescope-token' }),
)
