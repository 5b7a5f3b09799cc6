# What a run says as it goes and when it ends. A workflow that takes this one as a module has its own.

from sparselimits.pipeline.messages import Epilogue, one_line_a_job

EPILOGUE = Epilogue()


onstart:
    EPILOGUE.begin()
    if not (workflow.output_settings.log_handler_settings or workflow.output_settings.verbose):
        logger.addFilter(one_line_a_job)


onsuccess:
    logger.info(EPILOGUE.what_was_found())


onerror:
    print(EPILOGUE.what_failed(), file=sys.stderr)
