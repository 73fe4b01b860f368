import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { requiredText } from '../schema.ts';
import { Credentials } from './auth.ts';

export const SecondFactor = Type.Object({
  isActive: Type.Boolean(),
  isRequired: Type.Boolean({ description: 'The instance requires one of this account' }),
  isAppUsable: Type.Boolean({ description: "False once the server's key was lost; recovery codes still work then" }),
  recoveryCodesLeft: Type.Integer(),
});
export type SecondFactor = Static<typeof SecondFactor>;

/** The password, and from an account that has a second factor a code too. */
export const AccountProof = Type.Pick(Credentials, ['password', 'code']);
export type AccountProof = Static<typeof AccountProof>;

export const AppSetup = Type.Object({
  secret: Type.String({ description: 'Base32, for typing into the app' }),
  uri: Type.String({ description: 'The same as an `otpauth://` address' }),
  qrCode: Type.String({ description: 'That address as a picture, in a `data:` address' }),
});
export type AppSetup = Static<typeof AppSetup>;

export const FirstCode = Type.Object({
  code: requiredText('Code aus der App', 40, {
    'x-messages': { required: 'Bitte geben Sie den Code aus der App an.' },
  }),
});

const RecoveryCodes = Type.Object({
  recoveryCodes: Type.Array(Type.String(), { description: 'Shown only now. Each works once' }),
});

const own = { access: 'signedIn', rateLimit: 'signIn' } as const;

export const secondFactorEndpoints = declareEndpoints({
  'GET /api/user/second-factor': { summary: 'One’s own second factor', access: 'signedIn', response: SecondFactor },
  'POST /api/user/second-factor/setup': {
    summary: 'Get the secret for an authenticator app; nothing changes before it is activated',
    ...own,
    isOpenBeforeSecondFactor: true,
    answersSecret: true,
    body: AccountProof,
    response: AppSetup,
  },
  'POST /api/user/second-factor/activate': {
    summary: 'Activate the app with its first code, which replaces an earlier app and ends the other sessions',
    ...own,
    isOpenBeforeSecondFactor: true,
    answersSecret: true,
    body: FirstCode,
    response: RecoveryCodes,
  },
  'POST /api/user/second-factor/recovery-codes': {
    summary: 'Replace all recovery codes',
    ...own,
    answersSecret: true,
    body: AccountProof,
    response: RecoveryCodes,
  },
  'POST /api/user/second-factor/remove': {
    summary: 'Turn one’s own second factor off, unless it is required',
    ...own,
    body: AccountProof,
  },
  'DELETE /api/users/{id}/second-factor': {
    summary: 'Reset the second factor of someone who has lost it, which ends their sessions and is mailed to them',
    access: 'instanceOwner',
  },
});
