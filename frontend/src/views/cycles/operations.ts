/** Whose step each operation is. Signing and encrypting take the colours of the two parties too. */
type Party = 'alice' | 'bob'

const GLOSSES: Readonly<Record<string, readonly [Party, string]>> = {
  keygen: ['alice', "Alice's first step"],
  encaps: ['bob', "Bob's step"],
  decaps: ['alice', "Alice's last step"],
  sign: ['alice', 'Alice signs a message'],
  verify: ['bob', 'Bob checks it'],
  encrypt: ['bob', 'Bob hides a message'],
  decrypt: ['alice', 'Alice reads it'],
  'keygen-a': ['alice', "Alice's first step"],
  'shared-b': ['bob', "Bob's step"],
  'shared-a': ['alice', "Alice's last step"],
}

export const partyOf = (operation: string): Party => GLOSSES[operation]?.[0] ?? 'alice'
export const glossOf = (operation: string): string => GLOSSES[operation]?.[1] ?? ''
